"""Connections between memories that are related, but not alike."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from app.domain.fields import Text
from app.domain.index.records import Vectors
from app.domain.lifecycle import summary
from app.domain.memory import Memory
from app.domain.reflection.findings import Finding, Findings, draft_from
from app.domain.reflection.grounding import dates_of, invented, sources_of
from app.domain.reflection.prompt import Prompt, Reading, Reply

LEAST_COSINE, MOST_COSINE = 0.65, 0.90

_LEAST_NOVELTY, _LEAST_RELEVANCE = 0.1, 0.3
_TASK = """These two notes are related. Say in one or two sentences what follows from them together
    that neither says alone. Add no names or numbers. If nothing follows, leave `insight`
    empty."""


class Candidate(NamedTuple):
    seq: int
    namespace: str | None
    importance: float
    is_first_hand: bool


class Scores(NamedTuple):
    novelty: float
    """How far it is from the nearest memory."""
    relevance: float
    """How near it is to the further of its parents."""
    serendipity: float
    """How far apart its parents are, in meaning and in words."""


class Insight(Reply):
    insight: Text


def next_pair(
    sample: Sequence[Candidate], vectors: Mapping[int, Vectors], tried: Collection[tuple[int, int]]
) -> tuple[int, int] | None:
    """The most important pair within the band that is yet to be tried, the earlier `seq` first.

    A model's own thoughts are left out, or dreams would feed on dreams.
    """
    pool = sorted(one for one in sample if one.seq in vectors and one.is_first_hand)
    if not pool:
        return None
    points = np.array([vectors[one.seq][0] for one in pool])
    cosines = np.triu(points @ points.T)
    in_band = np.argwhere((cosines >= LEAST_COSINE) & (cosines <= MOST_COSINE)).tolist()
    open_pairs = (
        (a.importance + b.importance, (a.seq, b.seq))
        for a, b in ((pool[row], pool[column]) for row, column in in_band)
        if a.namespace == b.namespace and (a.seq, b.seq) not in tried
    )
    return max(open_pairs, default=(0, None))[1]


def prompt(pair: Sequence[Memory], reading: Reading) -> Prompt[Insight]:
    half = Reading(reading.counter, reading.tokens // 2)
    return Prompt(_TASK, {"notes": list(map(half.entry, pair))}, Insight)


def score(insight: Vectors, pair: Sequence[Memory], vectors: Mapping[int, Vectors]) -> Scores:
    """`vectors` is by `seq`, for the pair and for the rest of the sample."""
    cosines = {seq: float(own[0] @ insight[0]) for seq, own in vectors.items()}
    a, b = pair
    apart = (MOST_COSINE - vectors[a.seq][0] @ vectors[b.seq][0]) / (MOST_COSINE - LEAST_COSINE)
    scores = (
        1 - max(cosines.values()),
        min(cosines[a.seq], cosines[b.seq]),
        (apart + 1 - summary.fidelity(a.content, [b.content])) / 2,
    )
    return Scores(*(round(min(max(float(value), 0), 1), 3) for value in scores))


def findings(pair: Sequence[Memory], insight: str, scores: Scores, threshold: float) -> Findings:
    is_weak = scores.novelty < _LEAST_NOVELTY or scores.relevance < _LEAST_RELEVANCE
    sources = sources_of(pair) + dates_of(pair)
    if is_weak or np.mean(scores) < threshold or invented(insight, sources, first_words=False):
        return Findings(dropped=1)
    return Findings([Finding(draft_from(pair, insight, metadata=scores._asdict()), "dream", pair)])
