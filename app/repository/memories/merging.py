"""Moving every memory of one scope into another."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import delete, exists, func, select, update

from app.domain.index.records import OUTLINE, POSTING, code_layout
from app.repository.database import tables as t
from app.repository.database.tables import in_scope
from app.repository.database.transactions import Transaction
from app.repository.index.packed import OUTLINES, POSTINGS, VECTOR_CODES
from app.repository.locked_scope import LockedScope

_LARGEST_BLOCK = 1024


def shared_keys(tx: Transaction, source: int, target: int) -> Sequence[tuple[UUID, UUID]]:
    """The chains, in the source and in the target, of each key that both scopes use."""
    a, b = t.memories.alias(), t.memories.alias()
    query = select(a.c.chain_id, b.c.chain_id).where(
        in_scope(a),
        t.in_tenant(b),
        b.c.scope_id == target,
        a.c.key == b.c.key,
        a.c.namespace.is_not_distinct_from(b.c.namespace),
        a.c.valid_to.is_(None),
        b.c.valid_to.is_(None),
    )
    return list(map(tuple, tx.run(query, scope=source)))


def move(source: LockedScope, target: LockedScope) -> range:
    """Each memory keeps its id, and gets a new `seq`. Returns the range of those."""
    # An offset of whole blocks keeps every packed row in one piece.
    offset = -(-target.next_seq // _LARGEST_BLOCK) * _LARGEST_BLOCK
    OUTLINES.move(source, target, offset, OUTLINE.itemsize)
    POSTINGS.move(source, target, offset, POSTING.itemsize)
    models = select(t.vectors.c.model, func.vector_dims(t.vectors.c.embedding)).distinct()
    for model, dimensions in source.run(models.where(in_scope(t.vectors))).all():
        VECTOR_CODES.move(source, target, offset, code_layout(dimensions).itemsize, model=model)

    for table, key in ((t.sessions, ("name",)), (t.gaps, ("source", "topic"))):
        other = table.alias()
        there = (
            t.in_tenant(other),
            other.c.scope_id == target.id,
            *(other.c[c] == table.c[c] for c in key),
        )
        source.run(delete(table).where(in_scope(table), exists().where(*there)))
        source.run(update(table).where(in_scope(table)).values(scope_id=target.id))
    source.run(update(t.feeds).where(in_scope(t.feeds)).values(scope_id=target.id))

    # One statement, at whose end the foreign keys hold. SET CONSTRAINTS misses Citus's workers.
    moved = {}
    for table in t.BY_SEQ:
        renumbered = {c.name: c + offset for c in table.c if c.name.endswith("seq")}
        moving = update(table).where(in_scope(table)).values(scope_id=target.id, **renumbered)
        moved[table] = moving.returning(table.c.seq).cte()
    counting = select(func.count()).select_from(moved[t.memories]).add_cte(*moved.values())
    target.stored += source.run(counting).scalar_one()
    target.bytes += source.bytes
    target.next_seq, target.has_grown = offset + source.next_seq, True
    source.stored = source.bytes = 0
    return range(offset, target.next_seq)
