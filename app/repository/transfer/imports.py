"""The progress of imports. It holds counts, line numbers and reasons, and no content."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.postgresql import insert

from app.domain.transfer.imports import Import
from app.repository.database.tables import TENANT, imports, in_tenant, memories
from app.repository.database.transactions import Transaction

LIFETIME = timedelta(days=7)
_SILENCE = timedelta(minutes=3)


def save(tx: Transaction, requested_by: UUID, progress: Import) -> None:
    stored = progress.model_dump(mode="json", exclude={"rejected": {"__all__": {"file"}}})
    values = {"updated_at": func.now(), "progress": stored}
    saving = insert(imports).values(
        tenant_id=TENANT, id=progress.id, requested_by=requested_by, **values
    )
    again = {name: saving.excluded[name] for name in values}
    tx.run(saving.on_conflict_do_update(index_elements=["tenant_id", "id"], set_=again))


def get(tx: Transaction, id: UUID) -> tuple[UUID, Import, bool] | None:
    """Who asked for it, its progress, and whether it has been silent for minutes."""
    query = select(
        *imports.c["requested_by", "progress"], imports.c.updated_at < func.now() - _SILENCE
    )
    row = tx.run(query.where(in_tenant(imports), imports.c.id == id)).first()
    return (row[0], Import.model_validate(row[1]), row[2]) if row else None


def known_origins(tx: Transaction, origins: Collection[int]) -> set[tuple[int, int]]:
    """Each with the id of a scope that has it."""
    query = select(*memories.c["scope_id", "origin"]).where(
        in_tenant(memories), memories.c.origin.in_(origins)
    )
    return set(map(tuple, tx.run(query)))


def drop_expired(tx: Transaction) -> None:
    tx.run(delete(imports).where(in_tenant(imports), imports.c.updated_at < func.now() - LIFETIME))
