"""Deciding that a later statement leaves an earlier one no longer true."""

from collections.abc import Iterator

import numpy as np

from app.domain.index.records import Records
from app.domain.knowledge.statements.heads import Heads, closeness
from app.domain.learning.network import Matrix, sigmoid

_RIVALS = 6
_LEAST_CLOSENESS = 0.45
_WORTH_CHECKING = 0.08
_WEIGHTS = np.array([1.0, 0.35, -0.2], np.float32)
"""Of the heads' log-odds, of contradiction, and of entailment."""
_BIAS = 0.0


def rivals(heads: Heads, known: Records, new: Records) -> Iterator[tuple[np.void, np.void, float]]:
    """An earlier statement, a later one, and the chance that it replaces it.

    Each new one is compared with the closest few that the same person made, before it or after.
    """
    near = closeness(new, known)
    near *= (new["who"][:, None] == known["who"]) & (new["seq"][:, None] != known["seq"])
    nearest = np.argsort(-near, axis=1)[:, :_RIVALS]
    own, place = np.nonzero(np.take_along_axis(near, nearest, axis=1) > _LEAST_CLOSENESS)
    a, b = known[nearest[own, place]], new[own]
    in_order = (a["time"] < b["time"]) | ((a["time"] == b["time"]) & (a["seq"] < b["seq"]))
    earlier, later = np.where(in_order, a, b), np.where(in_order, b, a)
    # What may be only a passing remark is weak grounds for doubting another.
    chances = heads.replaces(earlier, later) * (later["lasting"] / 255) ** 0.25
    for n in np.flatnonzero(chances > _WORTH_CHECKING):
        yield earlier[n], later[n], float(chances[n])


def reconsidered(chances: Matrix, verdicts: Matrix) -> Matrix:
    """With an entailment model's log-odds of contradiction and of entailment, by pair."""
    odds = np.log((chances + 1e-3) / (1 - chances + 1e-3))
    return sigmoid(np.column_stack([odds, verdicts]) @ _WEIGHTS + _BIAS)
