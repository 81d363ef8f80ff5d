"""Scopes. A scope's row is the lock that orders every change inside it."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Text,
    and_,
    any_,
    bindparam,
    delete,
    func,
    literal_column,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, insert

from app.domain.errors import Unauthenticated
from app.domain.paging import Page, Paging
from app.domain.tenancy.access import Grant
from app.domain.tenancy.policy import Policy, PolicyPatch
from app.domain.tenancy.scope import Scope, ScopeSummary
from app.repository.database.clock import READ_AT, then_clock
from app.repository.database.tables import (
    SCOPE,
    TENANT,
    in_scope,
    in_tenant,
    memories,
    reflections,
    scopes,
)
from app.repository.database.transactions import AnyRow, Precompiled, Transaction
from app.repository.policies import IN_FORCE, patched
from app.repository.selection import NOT_CURRENT
from app.repository.tenancy.tenants import is_open
from app.repository.tenancy.tenants import policy as tenant_policy

_COLUMNS = (
    *scopes.c["id", "name", "trail", "next_seq", "active_model", "target_model", "embedded_before"],
    IN_FORCE.label("policy"),
    (scopes.c.policy != literal_column("'{}'")).label("has_own_policy"),
)
# An erased scope keeps its row without a name, and only its trail can still be read.
_NAMED = and_(in_tenant(scopes), scopes.c.name.is_not(None))
_THIS = (_NAMED, scopes.c.id == SCOPE)
_BY_NAMES = Precompiled(
    select(*_COLUMNS, READ_AT).where(
        in_tenant(scopes), scopes.c.name == any_(bindparam("names", type_=ARRAY(Text)))
    )
)
# An update that changes nothing takes the lock, and reads the clock once it holds it.
_LOCK_BY_NAME = then_clock(
    update(scopes)
    .where(in_tenant(scopes), scopes.c.name == bindparam("wanted"))
    .values(stored=scopes.c.stored)
    .returning(*_COLUMNS)
)
_LOCK_BY_ID = then_clock(
    update(scopes).where(*_THIS).values(stored=scopes.c.stored).returning(*_COLUMNS)
)
_SAVE = (
    update(scopes)
    .where(*_THIS)
    .values(
        stored=scopes.c.stored + bindparam("added"),
        **{
            name: bindparam(f"new_{name}")
            for name in ("next_seq", "active_model", "target_model", "embedded_before")
        },
    )
)


def find(tx: Transaction, names: Collection[str]) -> list[Scope]:
    return [_scope(row) for row in tx.fetch(_BY_NAMES, names=list(names))]


def named(tx: Transaction, name: str) -> Scope | None:
    return next(iter(find(tx, [name])), None)


def policy_of(tx: Transaction, name: str | None) -> Policy:
    """The tenant's, for None and for a scope that does not exist yet."""
    scope = named(tx, name) if name else None
    return scope.policy if scope else tenant_policy(tx)


def get(tx: Transaction, id: int) -> Scope | None:
    row = tx.run(select(*_COLUMNS, READ_AT).where(*_THIS), scope=id).first()
    return _scope(row) if row else None


def lock(tx: Transaction, id: int) -> Scope | None:
    row = tx.run(_LOCK_BY_ID, scope=id).first()
    return _scope(row) if row else None


def lock_by_name(tx: Transaction, name: str) -> Scope | None:
    row = tx.run(_LOCK_BY_NAME, wanted=name).first()
    return _scope(row) if row else None


def lock_or_create(tx: Transaction, name: str) -> Scope:
    """To lock several scopes, take them in the order of their names."""
    while not (scope := lock_by_name(tx, name)):
        # Another process may go on trusting an erased tenant's key for a moment.
        if not is_open(tx):
            raise Unauthenticated("The API key is not known.")
        tx.run(insert(scopes).values(tenant_id=TENANT, name=name).on_conflict_do_nothing())
    return scope


def every(tx: Transaction) -> list[Scope]:
    return [_scope(row) for row in tx.run(select(*_COLUMNS, READ_AT).where(_NAMED))]


def id_after(tx: Transaction, id: int) -> int | None:
    return tx.run(select(func.min(scopes.c.id)).where(_NAMED, scopes.c.id > id)).scalar()


def with_retention(tx: Transaction) -> Sequence[int]:
    retaining = IN_FORCE["retention_days"] != {}
    return tx.run(select(scopes.c.id).where(_NAMED, retaining)).scalars().all()


def id_of_trail(tx: Transaction, trail: UUID) -> int | None:
    return tx.run(select(scopes.c.id).where(in_tenant(scopes), scopes.c.trail == trail)).scalar()


def drop_name(tx: Transaction, scope: Scope) -> None:
    tx.run(update(scopes).where(*_THIS).values(name=None, policy={}), scope=scope.id)
    tx.run(delete(reflections).where(in_scope(reflections)), scope=scope.id)


def save(tx: Transaction, scope: Scope, added: int = 0) -> None:
    """Store a locked scope's counters. `added` is the change in its number of memories."""
    tx.run(
        _SAVE,
        scope=scope.id,
        added=added,
        new_next_seq=scope.next_seq,
        new_active_model=scope.active_model,
        new_target_model=scope.target_model,
        new_embedded_before=scope.embedded_before,
    )


def patch_policy(tx: Transaction, scope: Scope, patch: PolicyPatch) -> None:
    changed = patched(scopes.c.policy, patch)
    tx.run(update(scopes).where(*_THIS).values(policy=changed), scope=scope.id)


def behind(tx: Transaction, model: str) -> Sequence[int]:
    """The ids of the scopes that may lack vectors from a model."""
    lagging = or_(
        scopes.c.active_model.is_distinct_from(model),
        scopes.c.target_model.is_distinct_from(model),
        scopes.c.embedded_before < scopes.c.next_seq,
    )
    return tx.run(select(scopes.c.id).where(_NAMED, lagging)).scalars().all()


def page(tx: Transaction, grants: Sequence[Grant], paging: Paging) -> Page[ScopeSummary]:
    not_current = (
        select(func.count())
        .where(in_tenant(memories), memories.c.scope_id == scopes.c.id, NOT_CURRENT)
        .scalar_subquery()
    )
    query = (
        select(*scopes.c["id", "name", "created_at"], (scopes.c.stored - not_current).label("n"))
        .where(_NAMED, scopes.c.id < paging.before, or_(*map(reached_by, grants)))
        .order_by(scopes.c.id.desc())
        .limit(paging.fetch)
    )
    return paging.page(
        tx.run(query).all(),
        lambda row: row.id,
        lambda row: ScopeSummary(scope=row.name, memories=row.n, created_at=row.created_at),
    )


def reached_by(grant: Grant) -> ColumnElement[bool]:
    if grant.scope is not None:
        return scopes.c.name == grant.scope
    if grant.scope_prefix is not None:
        return func.starts_with(scopes.c.name, grant.scope_prefix)
    return true()


def _scope(row: AnyRow) -> Scope:
    fields: dict[str, Any] = row._asdict() | {"policy": Policy(**row.policy)}
    return Scope(**fields)
