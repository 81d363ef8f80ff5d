"""Which English stems mean nearly the same, so that keywords alone find "puppy" for "dog"."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.domain.text.hashing import hash64


class Lexicon:
    def __init__(
        self, stems: Sequence[str], neighbours: NDArray[np.uint16], closeness: NDArray[np.uint8]
    ) -> None:
        """Row n of both arrays is about stem n. Closeness runs from 0, no relation, to 255."""
        self._rows = {stem: row for row, stem in enumerate(stems)}
        self._hashes = np.array([hash64(stem) for stem in stems])
        self._neighbours = neighbours
        self._closeness = closeness

    def related(self, stem: str) -> dict[int, float]:
        """The hashes of the nearest stems, each with its closeness from 0 to 1."""
        if (row := self._rows.get(stem)) is None:
            return {}
        hashes, closeness = self._hashes[self._neighbours[row]], self._closeness[row]
        return {h: c / 255 for h, c in zip(hashes.tolist(), closeness.tolist(), strict=True) if c}
