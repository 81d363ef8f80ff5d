"""Each question of a set, with the search that the service would run for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from app.domain.recall.ranking import Ranking, Search
from app.domain.recall.weights import Weights
from loadtests.conversations import Conversation, Question
from loadtests.fit.offline import STORED_AT, OfflineScope
from loadtests.fit.sets import FOLDS, LabelledSet
from loadtests.fit.vectors import KeptEmbedder

_SMALLEST_GROUP = 50


@dataclass(frozen=True)
class Case:
    group: str
    weight: float
    """Its whole group's."""
    fold: int
    conversation: Conversation
    question: Question
    scope: OfflineScope
    use_vectors: bool

    @property
    def now(self) -> datetime:
        return self.conversation.now(self.question) or STORED_AT

    def search(self, weights: Weights, limit: int = 10) -> Search:
        text = self.question.question
        return self.scope.search(text, self.now, weights, self.use_vectors, limit)

    def rank(self, search: Search) -> Ranking:
        return search.rank(self.scope.candidates(search, search.shortlist()), self.now)


def cases(sets: Sequence[LabelledSet], embedder: KeptEmbedder) -> Iterator[Case]:
    scopes = [(own, n, scope) for own in sets for n, scope in enumerate(own.scopes)]
    for labelled, n, conversation in tqdm(scopes, "Indexing", disable=None):
        if not conversation.questions:
            continue
        scope = OfflineScope(
            conversation.turns, None if labelled.with_vectors is None else embedder
        )
        for suffix, weight in (
            ("", labelled.with_vectors),
            (", keywords only", labelled.keywords_only),
        ):
            for question in conversation.questions:
                if weight is not None and (question.is_scored or not question.evidence):
                    group = labelled.name + suffix
                    yield Case(group, weight, n % FOLDS, conversation, question, scope, not suffix)


def importance(cases: Sequence[Case]) -> NDArray[np.floating]:
    """A group's weight, shared among its questions with an answer, and among those without."""
    sizes = Counter((case.group, bool(case.question.evidence)) for case in cases)
    return np.array(
        [c.weight / max(sizes[c.group, bool(c.question.evidence)], _SMALLEST_GROUP) for c in cases]
    )
