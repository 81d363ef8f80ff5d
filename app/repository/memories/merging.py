"""Moving every memory of one scope into another. Needs both scopes' locks."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import delete, exists, func, select, update

from app.domain.index.records import OUTLINE, POSTING, code_layout
from app.repository.database import tables as t
from app.repository.database.tables import in_scope
from app.repository.database.transactions import Transaction
from app.repository.index.packed import OUTLINES, POSTINGS, VECTOR_CODES
from app.repository.memories import memories

BLOCK_BOUNDARY = 1024
"""An offset that is a multiple of this keeps every packed block whole."""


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


def move(tx: Transaction, source: int, target: int, offset: int) -> int:
    """Each memory keeps its id, and its `seq` grows by `offset`. Returns how many there were."""
    OUTLINES.move(tx, source, target, offset, OUTLINE.itemsize)
    POSTINGS.move(tx, source, target, offset, POSTING.itemsize)
    models = select(t.vectors.c.model, func.vector_dims(t.vectors.c.embedding)).distinct()
    for model, dimensions in tx.run(models.where(in_scope(t.vectors)), scope=source).all():
        VECTOR_CODES.move(tx, source, target, offset, code_layout(dimensions).itemsize, model=model)

    for table, key in ((t.sessions, ("name",)), (t.gaps, ("source", "topic"))):
        other = table.alias()
        there = (
            t.in_tenant(other),
            other.c.scope_id == target,
            *(other.c[c] == table.c[c] for c in key),
        )
        tx.run(delete(table).where(in_scope(table), exists().where(*there)), scope=source)
        tx.run(update(table).where(in_scope(table)).values(scope_id=target), scope=source)
    tx.run(update(t.feeds).where(in_scope(t.feeds)).values(scope_id=target), scope=source)

    size = tx.run(
        select(t.scopes.c.bytes).where(t.in_tenant(t.scopes), t.scopes.c.id == source)
    ).scalar_one()
    memories.grow(tx, source, -size)
    memories.grow(tx, target, size)

    # One statement, at whose end the foreign keys hold. SET CONSTRAINTS misses Citus's workers.
    moved = {}
    for table in (table for table in t.metadata.tables.values() if "seq" in table.c):
        renumbered = {c.name: c + offset for c in table.c if c.name.endswith("seq")}
        moving = update(table).where(in_scope(table)).values(scope_id=target, **renumbered)
        moved[table] = moving.returning(table.c.seq).cte()
    counting = select(func.count()).select_from(moved[t.memories]).add_cte(*moved.values())
    return int(tx.run(counting, scope=source).scalar_one())
