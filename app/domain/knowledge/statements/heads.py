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
    to_gist: Matrix
    to_probe: Matrix
    change: Matrix

    @property
    def dimensions(self) -> int:
        return len(self.to_gist)

    def judge(self, vectors: Vectors, wordings: Sequence[Sequence[int]]) -> Records:
        chances = self.clause.chances(spread(vectors), wordings) * 255
        records = np.zeros(len(vectors), STATEMENT)
        for n, trait in enumerate(TRAITS):
            records[trait] = chances[:, n].round()
        records["topics"] = chances[:, len(TRAITS) :].round()
        records["gist"] = (vectors @ self.to_gist * 255).round().clip(-127, 127)
        return records

    def statements(
        self, text: str, spans: Sequence[Span], vectors: Vectors, is_turn: bool
    ) -> Records:
        """Doubtful ones are kept too, since a request may show that they matter."""
        vectors = vectors.reshape(len(spans), self.dimensions)
        records = self.judge(vectors, [in_context(text[a:b], text[:a]) for a, b in spans])
        records["start"], records["stop"] = np.reshape(spans, (-1, 2)).T
        records["negated"] = [is_negated(text[a:b]) for a, b in spans]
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
        """For each pair, the log-odds that the later one leaves the earlier no longer true."""
        return pair_numbers(earlier, later) @ self.change


def spread(vectors: Vectors) -> Matrix:
    return vectors * np.float32(vectors.shape[1] ** 0.5)


def in_context(clause: str, before: str) -> list[int]:
    """The words before a clause tell a role-play or a ghost-written letter from a fact."""
    earlier = hashed(f"<{word}" for word in words(before[-20 * _WORDS_BEFORE :])[-_WORDS_BEFORE:])
    return sorted({*wording(clause), *earlier})


def closeness(a: Records, b: Records) -> Matrix:
    """Of each of some statements to each of others, from about 0 to 2."""
    topics = a["topics"].astype(np.float32) @ b["topics"].astype(np.float32).T / 255**2
    gists = a["gist"].astype(np.float32) @ b["gist"].astype(np.float32).T / 255**2
    return np.asarray(np.sqrt(topics.clip(0, 1)) + gists)


def pair_numbers(earlier: Records, later: Records) -> Matrix:
    """Each topic has a weight of its own, since some hold one value at a time."""
    a, b = (
        side["topics"] / side["topics"].sum(axis=1, keepdims=True).clip(1)
        for side in (earlier, later)
    )
    by_topic = np.sqrt(a * b)
    cosine = (unit(earlier["gist"] / 255) * unit(later["gist"] / 255)).sum(axis=1)
    shared, change = by_topic.sum(axis=1), later["change"] / 255
    other, dislike = (abs(earlier[t] / 255 - later[t] / 255) for t in ("other", "dislike"))
    return np.column_stack(
        [
            *(np.ones(len(a)), cosine, cosine**2, shared, np.log(shared + 0.05)),
            *(np.log((change + 0.01) / (1.01 - change)), change * shared, change * cosine),
            *(other, dislike * cosine * earlier["preference"] / 255),
            *(later["other"] / 255, later["plan"] / 255, earlier["plan"] / 255),
            by_topic,
        ]
    )
