"""Which memories share the most with a text, by the keyword index alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Holders = NDArray[np.uint32]
"""The `seq` of the memories that have one term, in order and each once."""


def best_holders(holders: Sequence[Holders], most: int) -> list[int]:
    """A rare term counts for more. Of equals, the earliest come first."""
    if not (held := [seqs for seqs in holders if len(seqs)]):
        return []
    sizes = np.array([len(seqs) for seqs in held])
    seqs, places = np.unique(np.concatenate(held), return_inverse=True)
    scores = np.bincount(places, np.repeat(1 / np.log1p(sizes), sizes))
    return [int(seq) for seq in seqs[np.argsort(-scores, kind="stable")[:most]]]
