"""The small models that judge clauses, requests and changes, over one embedding model's vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.domain.index.records import Records, Vectors, unit
from app.domain.index.statements import STATEMENT, TRAITS
from app.domain.knowledge.statements.clauses import Span, find_clauses, is_negated
from app.domain.learning.features import hashed, wording, words
from app.domain.learning.network import Matrix, Network

_WORDS_BEFORE = 10
_LEAST_LASTING = 0.06
_DELIBERATE = 8
"""How much likelier a clause is to last when it was stored by itself than when it was only said."""


class Need(NamedTuple):
    """What a request may depend on."""

    personal: float
    """The chance that it depends on anything."""
    about_the_past: float
    """The chance that it asks for something that was said, and is not a task."""
    topics: Matrix
    probe: Matrix
    """Points at the gists of what it depends on."""


class Heads(NamedTuple):
    """With no embedding model, vectors have no components, and the heads go by wording alone."""

    breaks: Network
    clause: Network
    request: Network
    change: Network
    to_gist: Matrix
    to_probe: Matrix

    @property
    def dimensions(self) -> int:
        return len(self.to_gist)

    def judge(self, vectors: Vectors, clauses: Sequence[tuple[str, str]]) -> Records:
        """Each clause comes with the text before it."""
        wordings = [in_context(*clause) for clause in clauses]
        chances = self.clause.chances(spread(vectors), wordings) * 255
        records = np.zeros(len(vectors), STATEMENT)
        for n, trait in enumerate(TRAITS):
            records[trait] = chances[:, n].round()
        records["topics"] = chances[:, len(TRAITS) :].round()
        records["gist"] = (vectors @ self.to_gist * 255).round().clip(-127, 127)
        records["negated"] = [is_negated(text) for text, _ in clauses]
        return records

    def statements(
        self, text: str, spans: Sequence[Span], vectors: Vectors, is_turn: bool
    ) -> Records:
        """Doubtful ones are kept too, since a request may show that they matter."""
        vectors = vectors.reshape(len(spans), self.dimensions)
        records = self.judge(vectors, [(text[a:b], text[:a]) for a, b in spans])
        records["start"], records["stop"] = np.reshape(spans, (-1, 2)).T
        if not is_turn:
            lasting = (records["lasting"] + 0.5) / 256
            records["lasting"] = 255 * _DELIBERATE * lasting / (1 + (_DELIBERATE - 1) * lasting)
        return records[records["lasting"] >= 255 * _LEAST_LASTING]

    def by_wording(self, text: str, is_turn: bool) -> Records:
        """For the heads that need no vectors."""
        return self.statements(
            text, find_clauses(text, self.breaks), np.zeros(0, np.float32), is_turn
        )

    def need(self, text: str, vector: Vectors) -> Need:
        [chances] = self.request.chances(spread(vector[None]), [wording(text)])
        return Need(float(chances[0]), float(chances[1]), chances[2:], vector @ self.to_probe)

    def replaces(self, earlier: Records, later: Records) -> Matrix:
        """For each pair, the chance that the later one leaves the earlier no longer true."""
        return self.change.chances(pair_numbers(earlier, later), [])[:, 0]


def spread(vectors: Vectors) -> Matrix:
    return vectors * np.float32(vectors.shape[1] ** 0.5)


def in_context(clause: str, before: str) -> list[int]:
    """The words before a clause tell a role-play or a ghost-written letter from a fact."""
    earlier = hashed(f"<{word}" for word in words(before[-20 * _WORDS_BEFORE :])[-_WORDS_BEFORE:])
    return sorted({*wording(clause), *earlier})


def closeness(a: Records, b: Records) -> Matrix:
    """Of each of some statements to each of others, from about 0 to 1.5."""

    def placed(records: Records) -> Matrix:
        topics = unit(np.sqrt(records["topics"], dtype=np.float32))
        return np.hstack([records["gist"] / np.float32(255), 0.8 * topics])

    return np.asarray(placed(a) @ placed(b).T)


def pair_numbers(earlier: Records, later: Records) -> Matrix:
    """Each topic has a number of its own, since some hold one value at a time."""
    a, b = (unit(np.sqrt(side["topics"], dtype=np.float32)) for side in (earlier, later))
    cosine = (unit(earlier["gist"] / 255) * unit(later["gist"] / 255)).sum(axis=1)
    before, after = (
        np.column_stack([*(side[trait] / 255 for trait in TRAITS), side["negated"]])
        for side in (earlier, later)
    )
    likeness = np.column_stack([cosine, (a * b).sum(axis=1)])
    numbers = [3 * likeness - 1.5, before - 0.3, after - 0.3, abs(after - before), a * b]
    return 3 * np.hstack(numbers, dtype=np.float32)
