"""The ranking model: a weighted sum of named signals."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from app.domain.ranking.candidate import Candidate
from app.domain.ranking.corpus import Corpus, Rows, Scores
from app.domain.times import microseconds

WEIGHTS = {"keywords": 0.5, "vector": 0.46, "recency": 0.02, "importance": 0.02}
_K1, _B = 1.2, 0.75
_RECENCY_MICROSECONDS = 30 * 86_400e6


@dataclass(frozen=True)
class Ranked:
    row: int
    score: float
    signals: dict[str, float]


def bm25(corpus: Corpus, terms: Collection[int]) -> Scores:
    """Divided by the best score."""
    length = corpus.outlines["length"]
    damping = _K1 * (1 - _B + _B * length / max(length.mean(), 1))
    scores = np.zeros(corpus.size, np.float32)
    for term in terms:
        rows, counts = np.unique(corpus.occurrences(term), return_counts=True)
        idf = np.log1p((corpus.size - len(rows) + 0.5) / (len(rows) + 0.5))
        scores[rows] += idf * counts * (_K1 + 1) / (counts + damping[rows])
    return scores / max(scores.max(), np.float32(1e-9))


def shortlist(corpus: Corpus, keywords: Scores, similarity: Scores, size: int) -> Rows:
    """The best rows by each of the two kinds of evidence."""
    best = []
    for scores in (keywords, similarity):
        rows = np.flatnonzero(corpus.eligible & (scores > 0))
        best.append(rows[np.argsort(-scores[rows], kind="stable")[:size]])
    return np.union1d(*best)


def rank(
    corpus: Corpus,
    keywords: Scores,
    similarity: Scores,
    candidates: Mapping[int, Candidate],
    now: datetime,
) -> list[Ranked]:
    ranked = []
    for row, candidate in candidates.items():
        age = max(microseconds(now) - int(corpus.outlines["time"][row]), 0)
        signals = {
            "keywords": float(keywords[row]),
            "vector": min(max(float(similarity[row]), 0), 1),
            "recency": 1 / (1 + age / _RECENCY_MICROSECONDS),
            "importance": candidate.importance,
        }
        parts = {name: WEIGHTS[name] * value for name, value in signals.items()}
        ranked.append(Ranked(row, sum(parts.values()), parts))
    return sorted(ranked, key=lambda item: -item.score)
