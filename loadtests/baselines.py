"""Rankings to beat. Each gives the indexes of a conversation's turns, best first."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from app.domain.text.terms import terms
from loadtests.conversations import Turn

_K1, _B = 1.2, 0.75


class Bm25:
    """The textbook formula over each turn's text, on the same terms as the service."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        counted = [Counter(term.text for term in terms(turn.text)) for turn in turns]
        lengths = [counts.total() for counts in counted]
        average = max(sum(lengths) / max(len(turns), 1), 1)
        self._size = len(turns)
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for index, counts in enumerate(counted):
            damping = _K1 * (1 - _B + _B * lengths[index] / average)
            for term, count in counts.items():
                self._weights[term][index] = count * (_K1 + 1) / (count + damping)

    def rank(self, query: str) -> list[int]:
        scores = [0.0] * self._size
        for term in sorted({term.text for term in terms(query)}):
            weights = self._weights.get(term, {})
            idf = math.log1p((self._size - len(weights) + 0.5) / (len(weights) + 0.5))
            for index, weight in weights.items():
                scores[index] += idf * weight
        return sorted(range(self._size), key=lambda index: -scores[index])


def most_recent_first(turns: Sequence[Turn]) -> list[int]:
    def recency(index: int) -> tuple[float, int]:
        at = turns[index].at
        return (at.timestamp() if at else math.inf, index)

    return sorted(range(len(turns)), key=recency, reverse=True)
