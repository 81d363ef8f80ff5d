"""Which statements a request depends on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

import numpy as np

from app.domain.index.records import Records
from app.domain.knowledge.statements.heads import Need
from app.domain.knowledge.statements.statement import Said
from app.domain.learning.network import Matrix

# These were chosen on the open half of the evaluation lives.
_TOPICS, _LASTING, _CONSTRAINT, _RECALLED = 0.9, 0.45, 0.4, 3.0
_UNRELATED = -1.7
"""In log-odds. Below it a statement is left out, however much room there is."""


class Relevant(NamedTuple):
    said: Said
    chance: float


class Needed(NamedTuple):
    statements: Sequence[Relevant] = ()
    """The likeliest first."""
    about_the_past: float = 1.0
    personal: float = 1.0

    def serves_a_task(self, shown: Collection[UUID]) -> bool:
        """A task is no question, so it has not gone unanswered if something likely bears on it."""
        chance = sum(one.chance for one in self.statements if one.said.memory.id in shown)
        return self.about_the_past < 0.5 < chance


def relevance(need: Need, records: Records, recalled: Matrix) -> Matrix:
    """In log-odds. `recalled` is the score that recall gave each one's memory."""
    topics = records["topics"].astype(np.float32)
    shared = topics @ need.topics / topics.sum(axis=1).clip(1)
    odds = (
        records["gist"].astype(np.float32) @ need.probe / 255
        + _TOPICS * np.log(shared + 0.015)
        + _LASTING * np.log((records["lasting"] + np.float32(1)) / 256)
        + _CONSTRAINT * (records["constraint"] / np.float32(255))
        + _RECALLED * (0.3 + 0.7 * need.about_the_past) * np.sqrt(recalled)
    )
    return np.asarray(
        odds + np.log(min(2 * need.personal, 1) + 1e-3) - need.about_the_past, np.float32
    )


def likeliest(odds: Matrix, count: int) -> list[tuple[int, float]]:
    """Their places, each with the chance that it is the one that is needed."""
    shares = np.exp(odds.astype(float))
    chances = shares / (shares.sum() + 1)
    return [(n, chances[n]) for n in np.argsort(-odds)[:count].tolist() if odds[n] > _UNRELATED]
