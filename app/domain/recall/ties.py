"""The graph as a signal: a good result lifts the memories that are tied to it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from app.domain.recall.corpus import Corpus
from app.domain.recall.query import Query
from app.domain.recall.ranking import Ranked, Ranking
from app.domain.recall.weights import GraphWeights
from app.domain.text.speakers import USER
from app.domain.text.terms import terms
from app.domain.text.traits import Trait

MOST_SHARING = 8
"""An entity that more memories mention ties none of them closely."""
_SEEDS = 3
_JUST_BELOW = 0.01


class Tie(NamedTuple):
    seed: int
    row: int
    kind: Literal["entity", "link", "cause"]
    entity: str = ""
    sharing: int = 1
    """How many other memories mention the entity."""


def seeds(results: Sequence[Ranked], query: Query, corpus: Corpus) -> list[int]:
    """A turn is read in its conversation already, so only a "why" looks for its ties."""
    best = (result.row for result in results[:_SEEDS])
    return [row for row in best if Trait.CAUSE in query.wants or not corpus.is_turn[row]]


def follow(ranking: Ranking, ties: Iterable[Tie], query: Query, weights: GraphWeights) -> Ranking:
    """A memory is lifted at most to just below the result that it is tied to."""
    totals = {result.row: result.total for result in ranking.results}
    asked, lowest = {term.stem for term in query.terms}, min(totals.values())
    lifts: dict[int, float] = defaultdict(float)
    for tie in ties:
        # What the query names itself, keywords have found already.
        if tie.entity == USER or asked & {term.text for term in terms(tie.entity)}:
            continue
        kind = "link" if tie.kind == "cause" and Trait.CAUSE not in query.wants else tie.kind
        share = math.exp(totals[tie.seed] - ranking.results[0].total) / math.sqrt(tie.sharing)
        room = totals[tie.seed] - totals.get(tie.row, lowest) - _JUST_BELOW
        lifts[tie.row] = max(lifts[tie.row], min(getattr(weights, kind) * share, room))
    return ranking.with_signals({row: {"graph": lift} for row, lift in lifts.items() if lift > 0})
