"""How alike some memories are to one another."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from app.domain.index.records import Vectors
from app.domain.memory import Memory
from app.domain.text.terms import terms

_CHARACTERS_READ = 2000


def similarities(memories: Sequence[Memory], vectors: Mapping[int, Vectors]) -> Vectors:
    """For each pair, the cosine of their vectors and half that of their terms.

    `vectors` is by `seq`. Where any is missing, the terms stand in for them.
    """
    wording = _shared_terms(memories)
    if not all(memory.seq in vectors for memory in memories):
        return 1.5 * wording
    meaning = np.array([vectors[memory.seq][0] for memory in memories])
    return np.asarray(meaning @ meaning.T + wording / 2)


def _shared_terms(memories: Sequence[Memory]) -> Vectors:
    own = [{term.text for term in terms(m.content[:_CHARACTERS_READ])} for m in memories]
    counts = Counter(term for present in own for term in present)
    columns = {term: n for n, term in enumerate(term for term in counts if counts[term] > 1)}
    points = np.zeros((len(memories), len(columns)), np.float32)
    for point, present in zip(points, own, strict=True):
        point[[columns[term] for term in present & columns.keys()]] = max(len(present), 1) ** -0.5
    cosines = points @ points.T
    np.fill_diagonal(cosines, 1)
    return cosines
