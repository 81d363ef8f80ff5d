"""The keyword index: postings and outlines. Writes need the scope's lock."""

import struct
from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np
from sqlalchemy import BigInteger, any_, bindparam, func, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from app.domain.index.records import OUTLINE, POSTING, Entry
from app.domain.tenancy.scope import Scope
from app.repository.database.tables import SEQS, in_scope, memories, postings
from app.repository.database.transactions import Precompiled, Transaction
from app.repository.index.packed import OUTLINES, POSTINGS, joined

_pack_posting = struct.Struct("<IH").pack
_TERM_HASHES = select(memories.c.seq, memories.c.term_hashes).where(
    in_scope(memories), memories.c.seq == any_(SEQS)
)

_TERMS = (
    func.unnest(bindparam("terms", type_=ARRAY(BigInteger))).table_valued("term").render_derived()
)
_SIZE = select(func.sum(func.octet_length(postings.c.records))).where(
    in_scope(postings), postings.c.term == _TERMS.c.term, postings.c.block >= bindparam("first")
)
_SIZES = Precompiled(select(_TERMS.c.term, _SIZE.scalar_subquery()), named=False)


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


def occurrences(tx: Transaction, scope: Scope, terms: Collection[int]) -> Counter[int]:
    """How often each term occurs in the scope's last thousand or two memories."""
    if not (terms and scope.next_seq):
        return Counter()
    first = POSTINGS.block_of(scope.next_seq) - 1
    sizes = tx.fetch(_SIZES, scope=scope.id, terms=list(terms), first=first)
    return Counter({term: size // POSTING.itemsize for term, size in sizes if size})


def having_all(tx: Transaction, scope_id: int, terms: Collection[int]) -> list[int]:
    """The `seq` of the memories that have every one of some terms, in order."""
    query = select(joined(postings.c.records)).where(in_scope(postings), postings.c.term.in_(terms))
    packed = tx.run(query.group_by(postings.c.term), scope=scope_id).scalars().all()
    if not terms or len(packed) < len(terms):
        return []
    return sorted(
        set.intersection(*(set(np.frombuffer(p, POSTING)["seq"].tolist()) for p in packed))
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
