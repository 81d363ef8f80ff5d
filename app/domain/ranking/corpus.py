"""The memories that one recall ranks, as columns with a row for each memory."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from app.domain.index import OUTLINE, POSTING, ScopeIndex, Vectors, code_layout, codes

Rows = NDArray[np.intp]
Scores = NDArray[np.float32]


class Corpus:
    """Several scopes are ranked as one, so that their scores can be compared."""

    def __init__(self, indexes: Sequence[ScopeIndex]) -> None:
        self._indexes = indexes
        self._row_of_seq: list[Rows] = []
        parts, eligible, size = [], [], 0
        for index in indexes:
            present = index.outlines[~np.isin(index.outlines["seq"], index.hidden)]
            row_of_seq = np.full(int(index.outlines["seq"].max(initial=0)) + 1, -1)
            row_of_seq[present["seq"]] = np.arange(size, size + len(present))
            self._row_of_seq.append(row_of_seq)
            parts.append(present)
            allowed = present["seq"] if index.matching is None else index.matching
            eligible.append(np.isin(present["seq"], allowed))
            size += len(present)
        self.size = size
        self.outlines = np.concatenate([np.empty(0, OUTLINE), *parts])
        self.part = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        self.eligible = np.concatenate([np.empty(0, bool), *eligible])

    def occurrences(self, term: int) -> Rows:
        """A row for each time that a term occurs."""
        rows = np.concatenate(
            [
                row_of_seq[index.postings.get(term, np.empty(0, POSTING))["seq"]]
                for index, row_of_seq in zip(self._indexes, self._row_of_seq, strict=True)
            ]
        )
        return rows[rows >= 0]

    def rough_similarity(self, queries: Sequence[Vectors | None]) -> Scores:
        """Cosines estimated from the share of signs that differ, given each scope's query."""
        similarity = np.zeros(self.size, np.float32)
        for index, row_of_seq, query in zip(self._indexes, self._row_of_seq, queries, strict=True):
            if query is not None:
                stored = np.frombuffer(index.codes, code_layout(len(query)))
                differing = np.bitwise_count(stored["bits"] ^ codes(0, query[None])["bits"])
                rows = row_of_seq[stored["seq"]]
                cosines = np.cos(np.pi * differing.sum(axis=1) / len(query))
                np.maximum.at(similarity, rows[rows >= 0], cosines[rows >= 0])
        return similarity

    def by_scope(self, rows: Rows) -> Iterator[tuple[int, Rows, list[int]]]:
        """For each scope with some of the rows: its place, those rows and their `seq`."""
        for part in np.unique(self.part[rows]).tolist():
            own = rows[self.part[rows] == part]
            yield part, own, self.outlines["seq"][own].tolist()
