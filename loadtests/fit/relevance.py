"""Fitting the weights of relevance, by a softmax over each question's whole scope."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from app.domain.recall.weights import Weights
from loadtests.fit.cases import Case, importance
from loadtests.fit.logistic import AGAINST, FOR, FREE, Matrix, logistic

# The bounds keep each signal's sense. The floors above 0 are for what users expect and the sets
# hardly show: that a quoted phrase leads, and that a fact from the date asked about does.
_BOTH = {
    "keywords": (0.3, None),
    "proximity": (0.3, None),
    "passage": FOR,
    "phrase": (14, None),
    "identifier": (6, None),
    "vector": FOR,
    "long_query": FOR,
    "date": (4, None),
    "about_date": (1, None),
    "when": (0.3, None),
    "how_many": (0.3, None),
    "who": (1, None),
    "why": (1, None),
}
BOUNDS = {
    "turn": _BOTH
    | dict.fromkeys(("context", "window", "session", "reply"), FOR)
    | dict.fromkeys(("vector_window", "vector_session", "speaker", "first_speaker"), FOR)
    | dict.fromkeys(("first_person", "number", "length", "opening"), FOR)
    | dict.fromkeys(("asks_assistant", "assistant_keywords"), FOR)
    | dict.fromkeys(("assistant", "question"), AGAINST)
    # Chosen on a grid, for the most of RealMem at no cost to questions that are asked chattily.
    # To fit on RealMem would flatten every other weight, since little of its evidence stands out.
    | {"same_subject": (2.5, 2.5), "other_subject": (-2, -2)},
    "fact": _BOTH | {"coverage": FOR, "stand_alone": FREE, "someone_else": AGAINST},
}
COLUMNS = [
    (kind, mode, name)
    for kind, bounds in BOUNDS.items()
    for mode in ("with_vectors", "keywords_only")
    for name in bounds
    if mode == "with_vectors" or not name.startswith(("vector", "long_query"))
]
# A cosine varies a tenth as much as the other signals, so its weight may be ten times theirs.
_SCALES = np.array([10.0 if n.startswith(("vector", "long_q")) else 1.0 for _, _, n in COLUMNS])
_SHRINKAGE = 5e-4
_PULL_BETWEEN_MODES = 1e-3
_TWINS = np.array(
    [
        (COLUMNS.index((kind, "with_vectors", name)), n)
        for n, (kind, mode, name) in enumerate(COLUMNS)
        if mode == "keywords_only"
    ]
).T


@dataclass(frozen=True)
class Example:
    case: Case
    features: Matrix
    """A line for each memory, and a column for each of `COLUMNS`."""
    is_evidence: NDArray[np.bool_]


def example(case: Case, weights: Weights) -> Example:
    search = case.search(weights)
    signals = search.signals
    if search.trust:
        exact = case.scope.candidates(search, signals.rows)
        signals.set_cosines(np.arange(len(signals.rows)), list(exact.values()))
    factors: dict[str, Any] = {
        "turn": signals.is_turn,
        "fact": ~signals.is_turn,
        "with_vectors": search.trust,
        "keywords_only": 1 - search.trust,
    }
    columns = [signals.values[name] * factors[kind] * factors[mode] for kind, mode, name in COLUMNS]
    is_evidence = np.isin(case.scope.seqs(signals.rows), case.question.evidence)
    return Example(case, (np.array(columns).T * _SCALES).astype(np.float32), is_evidence)


def fit(examples: Sequence[Example], start: Matrix | None = None) -> Matrix:
    examples = [e for e in examples if e.is_evidence.any()]
    counts_for = importance([e.case for e in examples])
    features = np.concatenate([e.features for e in examples])
    sizes = [len(e.features) for e in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    wanted = counts_for @ np.array([e.features[e.is_evidence].mean(axis=0) for e in examples])

    def loss(w: Matrix) -> tuple[float, Matrix]:
        odds = features @ w.astype(np.float32)
        highest = np.maximum.reduceat(odds, starts)
        odds = np.exp((odds - highest.repeat(sizes)).clip(-30))
        totals = np.add.reduceat(odds, starts, dtype=float)
        apart = w[_TWINS[0]] - w[_TWINS[1]]
        value = counts_for @ (np.log(totals) + highest) - wanted @ w
        value += (_SHRINKAGE * w @ w + _PULL_BETWEEN_MODES * apart @ apart) / 2
        slope = (odds * (counts_for / totals).astype(np.float32).repeat(sizes)) @ features
        slope = slope - wanted + _SHRINKAGE * w
        slope[_TWINS[0]] += _PULL_BETWEEN_MODES * apart
        slope[_TWINS[1]] -= _PULL_BETWEEN_MODES * apart
        return float(value), slope

    bounds = [BOUNDS[kind][name] for kind, _, name in COLUMNS]
    first = np.zeros(len(COLUMNS)) if start is None else start
    options = {"maxcor": 50, "maxiter": 300, "ftol": 1e-7}
    return np.asarray(minimize(loss, first, jac=True, bounds=bounds, options=options).x)


def as_tables(fitted: Matrix) -> dict[str, Any]:
    tables: dict[str, Any] = {kind: {"with_vectors": {}, "keywords_only": {}} for kind in BOUNDS}
    for (kind, mode, name), weight in zip(COLUMNS, fitted * _SCALES, strict=True):
        tables[kind][mode][name] = round(float(weight), 2)
    return tables


def calibration(examples: Sequence[Example], fitted: Matrix) -> dict[str, float]:
    """From the sum of the signals to the log-odds that one of the top ten is evidence."""
    tops = [(e, np.argsort(-(e.features @ fitted))[:10]) for e in examples]
    sums = np.concatenate([e.features[top] @ fitted for e, top in tops])
    labels = np.concatenate([e.is_evidence[top] for e, top in tops])
    counts_for = importance([e.case for e in examples]).repeat([len(top) for _, top in tops])
    columns = np.array([sums, np.ones_like(sums)]).T
    scale, offset = logistic(columns, labels, counts_for, [FOR, FREE], shrinkage=0)
    return {"scale": round(scale, 3), "offset": round(offset, 2)}
