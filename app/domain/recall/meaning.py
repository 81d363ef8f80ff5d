"""Vector evidence, estimated for any memory from the signs of its vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.domain.index.records import Records, Vectors, code_layout, codes
from app.domain.recall.corpus import Corpus, Flags, Rows, Scores

_SIGNS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0) * np.float32(2) - 1
_CENTRE_SAMPLE = 256
_MEMORIES_TO_HALF_TRUST_CENTRE = 20


@dataclass(frozen=True)
class Probe:
    """The query as one scope's vectors are compared with it."""

    raw: Vectors
    pointed: Vectors
    """Less what all the scope's memories have in common, which tells none from another."""


class Meaning:
    def __init__(self, corpus: Corpus, vectors: Sequence[Vectors | None]) -> None:
        """`vectors` has the query's embedding for each scope."""
        self._size = corpus.size
        self._parts: dict[int, tuple[Records, Rows, Vectors]] = {}
        self.probes: dict[int, Probe] = {}
        self.embedded: Flags = np.zeros(corpus.size + 1, bool)
        for part, (index, vector) in enumerate(zip(corpus.indexes, vectors, strict=True)):
            if vector is not None and index.codes:
                stored = np.frombuffer(index.codes, code_layout(len(vector)))
                rows = corpus.rows_of(part, stored["seq"])
                self.probes[part] = Probe(vector, _pointed(vector, stored))
                self._parts[part] = stored, rows, self.probes[part].pointed
                self.embedded[rows] = True
        self.embedded[-1] = False
        self.share_embedded = np.count_nonzero(self.embedded) / corpus.size

    def rough(self) -> Scores:
        """Cosines from the share of signs that differ. It is cheap enough for a whole scope."""
        cosines = np.zeros(self._size + 1, np.float32)
        for stored, rows, query in self._parts.values():
            differing = np.zeros(len(stored), np.uint16)
            for n, word in enumerate(codes(0, query[None])["bits"][0]):
                differing += np.bitwise_count(stored["bits"][:, n] ^ word)
            # The cosine of that share of a half turn, which is nearly straight where it matters.
            agreement = np.float32(np.pi / len(query)) * (np.float32(len(query) / 2) - differing)
            np.maximum.at(cosines, rows, agreement)
        return cosines[:-1]

    def estimate(self, wanted: Rows) -> Scores:
        """Closer cosines by row, from the query's own components. Other rows get 0."""
        needed = np.zeros(self._size + 1, bool)
        needed[wanted] = True
        needed[-1] = False
        cosines = np.zeros(self._size + 1, np.float32)
        for stored, rows, query in self._parts.values():
            chunks = np.flatnonzero(needed[rows])
            packed = _bytes(stored.take(chunks))
            padded = np.zeros(8 * packed.shape[1], np.float32)
            padded[: len(query)] = query * np.sqrt(np.pi / 2 / len(query))
            by_byte = (padded.reshape(-1, 8) @ _SIGNS_OF_BYTE).ravel()
            sums = by_byte.take(packed + np.arange(0, by_byte.size, 256)).sum(axis=1)
            np.maximum.at(cosines, rows[chunks], sums)
        return cosines

    def nearest_place(self, part: int, seq: int) -> float:
        """The middle of a memory's nearest chunk, from 0 to 1. Without vectors, its start."""
        if part not in self._parts:
            return 0
        stored, _, query = self._parts[part]
        signs = np.unpackbits(_bytes(stored[stored["seq"] == seq]), axis=1, count=len(query))
        return float((signs @ query).argmax() + 0.5) / len(signs) if len(signs) > 1 else 0


def _bytes(stored: Records) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    return np.ascontiguousarray(stored["bits"]).view(np.uint8)


def _pointed(query: Vectors, stored: Records) -> Vectors:
    sample = _bytes(stored[:: -(-len(stored) // _CENTRE_SAMPLE)])
    ones = np.unpackbits(sample, axis=1, count=len(query)).sum(axis=0, dtype=np.uint16)
    centre = _unit((ones - len(sample) / 2).astype(np.float32))
    trust = len(stored) / (len(stored) + _MEMORIES_TO_HALF_TRUST_CENTRE)
    return _unit(query - np.float32(trust * (centre @ query)) * centre)


def _unit(vector: Vectors) -> Vectors:
    return vector / np.float32(max(float(np.linalg.norm(vector)), 1e-9))
