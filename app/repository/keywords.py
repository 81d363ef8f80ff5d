"""The keyword index: postings and outlines. Writes need the scope's lock."""

import struct
from collections.abc import Mapping

import numpy as np
from sqlalchemy import Integer, any_, bindparam, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.domain.index import OUTLINE, POSTING, Entry
from app.repository.database import Transaction
from app.repository.packed import OUTLINES, POSTINGS
from app.repository.tables import in_scope, memories

_pack_posting = struct.Struct("<IH").pack
_TERM_HASHES = select(memories.c.seq, memories.c.term_hashes).where(
    in_scope(memories), memories.c.seq == any_(bindparam("seqs", type_=ARRAY(Integer)))
)


def add(tx: Transaction, scope_id: int, entries: Mapping[int, Entry]) -> None:
    """`entries` is by `seq`."""
    OUTLINES.append(
        tx,
        scope_id,
        (((), seq, np.array(entry.outline, OUTLINE).tobytes()) for seq, entry in entries.items()),
    )
    POSTINGS.append(
        tx,
        scope_id,
        (
            ((term,), seq, _pack_posting(seq, position))
            for seq, entry in entries.items()
            for term, positions in entry.positions.items()
            for position in positions
        ),
    )


def remove(tx: Transaction, scope_id: int, seqs: list[int]) -> None:
    """Call this while the memories' rows still exist."""
    stored = tx.run(_TERM_HASHES, scope=scope_id, seqs=seqs)
    occurrences = [((term,), seq) for seq, terms in stored for term in terms]
    POSTINGS.remove(tx, scope_id, occurrences, POSTING.itemsize)
    OUTLINES.remove(tx, scope_id, [((), seq) for seq in seqs], OUTLINE.itemsize)


def replace(tx: Transaction, scope_id: int, seq: int, entry: Entry) -> None:
    remove(tx, scope_id, [seq])
    add(tx, scope_id, {seq: entry})
    this = update(memories).where(in_scope(memories), memories.c.seq == seq)
    tx.run(this.values(term_hashes=list(entry.positions)), scope=scope_id)
