"""The ids of what was erased, so that erasure can be replayed onto a restored backup."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import Uuid, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from app.domain.ledger.erasure import Tombstone
from app.repository.database.tables import TENANT, in_tenant, tombstones
from app.repository.database.transactions import Transaction


def add(tx: Transaction, kind: str, ids: Collection[UUID]) -> None:
    rows = select(TENANT, literal(kind), func.unnest(literal(list(ids), ARRAY(Uuid))))
    tx.run(
        insert(tombstones).from_select(["tenant_id", "kind", "id"], rows).on_conflict_do_nothing()
    )


def after(tx: Transaction, id: UUID, limit: int) -> list[Tombstone]:
    query = select(tombstones).where(in_tenant(tombstones), tombstones.c.id > id)
    return tx.all(Tombstone, query.order_by(tombstones.c.id).limit(limit))
