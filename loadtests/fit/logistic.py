"""Logistic regression with a bound on each weight."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Matrix = NDArray[np.floating]
Bounds = tuple[float | None, float | None]

FREE: Bounds = (None, None)
FOR: Bounds = (0, None)
AGAINST: Bounds = (None, 0)


def logistic(
    features: Matrix,
    labels: NDArray[np.bool_],
    importance: Matrix,
    bounds: Sequence[Bounds],
    shrinkage: float,
) -> list[float]:
    shares = importance / importance.sum()

    def loss(w: Matrix) -> tuple[float, Matrix]:
        odds = features @ w
        value = shares @ (np.logaddexp(0, odds) - labels * odds) + shrinkage * w @ w / 2
        return float(value), (shares * (expit(odds) - labels)) @ features + shrinkage * w

    start = np.zeros(features.shape[1])
    return list(map(float, minimize(loss, start, jac=True, bounds=bounds, tol=1e-12).x))
