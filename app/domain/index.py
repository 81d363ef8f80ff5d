"""The records that recall reads in place of the memories themselves.

Each kind is a fixed-size record that starts with the memory's `seq`. Postgres stores them
packed end to end, so a whole scope arrives as a few byte strings that numpy reads in place.
The layouts are a storage format: changing one needs a migration.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.domain.memory import Memory
from app.domain.text.hashing import hash32, hash64
from app.domain.text.terms import terms
from app.domain.times import microseconds

Records = NDArray[np.void]
Vectors = NDArray[np.float32]
"""Unit vectors, one to a row."""

POSTING = np.dtype([("seq", "<u4"), ("position", "<u2")])
"""One occurrence of a term."""

OUTLINE = np.dtype([("seq", "<u4"), ("session", "<u4"), ("time", "<i8"), ("length", "<u2")])
"""What ranking knows of every memory without reading it."""

_MAX_U2 = 2**16 - 1
_MAX_OCCURRENCES = 64


def code_layout(dimensions: int) -> np.dtype[np.void]:
    """The signs of one vector's components, padded to whole 64-bit words."""
    return np.dtype([("seq", "<u4"), ("bits", "<u8", (-(-dimensions // 64),))])


def codes(seq: int, vectors: Vectors) -> Records:
    records = np.zeros(len(vectors), code_layout(vectors.shape[1]))
    signs = np.pad(vectors > 0, ((0, 0), (0, -vectors.shape[1] % 64)))
    records["seq"] = seq
    records["bits"] = np.packbits(signs, axis=1).view("<u8")
    return records


@dataclass(frozen=True)
class Entry:
    """One memory's part of the keyword index."""

    outline: tuple[int, ...]
    positions: dict[int, list[int]]
    """By term hash."""


def entry(memory: Memory) -> Entry:
    found = terms(_searchable_text(memory))
    positions: dict[str, list[int]] = defaultdict(list)
    for term in found:
        positions[term.text].append(min(term.position, _MAX_U2))
    outline = (
        memory.seq,
        hash32(memory.session_id) if memory.is_turn and memory.session_id else 0,
        microseconds(memory.occurred_at if memory.is_turn else memory.valid_from),
        min(len(found), _MAX_U2),
    )
    return Entry(outline, {hash64(term): at[:_MAX_OCCURRENCES] for term, at in positions.items()})


def _searchable_text(memory: Memory) -> str:
    views = (memory.title, memory.subject, memory.abstract, memory.overview, *memory.facts)
    labels = (*memory.tags, *memory.concepts, *memory.files_read, *memory.files_modified)
    return "\n".join(filter(None, (memory.content, *views, *labels)))


@dataclass(frozen=True)
class ScopeIndex:
    """What one recall reads of one scope."""

    outlines: Records
    postings: dict[int, Records]
    """By term hash, for the query's terms."""
    codes: bytes
    """Packed as `code_layout` says, which depends on the model."""
    hidden: NDArray[np.integer]
    """The `seq` of memories that the selection leaves out for their time or status."""
    matching: NDArray[np.integer] | None
    """The `seq` of memories that pass the filters, when there are filters."""
