"""Tenants: the one global table with rows for customers."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import literal, select, update
from sqlalchemy.dialects.postgresql import insert

from app.domain.paging import Page, Paging
from app.domain.policy import Policy, PolicyPatch
from app.domain.tenant import Tenant
from app.repository.database import AnyRow, Transaction
from app.repository.policies import patched
from app.repository.tables import TENANT, tenants


def create(tx: Transaction, name: str) -> None:
    """Create the transaction's tenant, unless it exists."""
    tx.run(insert(tenants).values(id=TENANT, name=name).on_conflict_do_nothing())


def get(tx: Transaction) -> Tenant:
    return _tenant(tx.run(select(tenants).where(tenants.c.id == TENANT)).one())


def page(tx: Transaction, paging: Paging) -> Page[Tenant]:
    query = select(tenants).where(tenants.c.number < paging.before)
    rows = tx.run(query.order_by(tenants.c.number.desc()).limit(paging.fetch)).all()
    return paging.page(rows, lambda row: row.number, _tenant)


def ids(tx: Transaction) -> Sequence[UUID]:
    return tx.run(select(tenants.c.id)).scalars().all()


def policy(tx: Transaction) -> Policy:
    return Policy(**tx.run(select(tenants.c.policy).where(tenants.c.id == TENANT)).scalar_one())


def patch_policy(tx: Transaction, patch: PolicyPatch) -> None:
    changed = patched(tenants.c.policy, patch)
    tx.run(update(tenants).where(tenants.c.id == TENANT).values(policy=changed))


def ping(tx: Transaction) -> None:
    tx.run(select(literal(1)).select_from(tenants).limit(0))


def _tenant(row: AnyRow) -> Tenant:
    return Tenant(id=row.id, name=row.name, created_at=row.created_at)
