"""Erasing memories past their retention, and dropping records that have outlived their use."""

from datetime import datetime, timedelta
from uuid import UUID

from app.domain.filters import Condition, Group
from app.domain.scope import Scope
from app.repository import erasure, idempotency, recalls, scopes, tenants
from app.services import eraser
from app.services.runtime import Runtime


def sweep(runtime: Runtime, now: datetime) -> None:
    with runtime.database.shared() as tx:
        tenant_ids = tenants.ids(tx, erased_too=True)
    for tenant_id in tenant_ids:
        with runtime.database.tenant(tenant_id) as tx:
            idempotency.drop_expired(tx)
            recalls.drop_expired(tx)
            retaining = scopes.with_retention(tx)
        for scope_id in retaining:
            while _erase_overdue(runtime, tenant_id, scope_id, now):
                pass


def _erase_overdue(runtime: Runtime, tenant_id: UUID, scope_id: int, now: datetime) -> bool:
    """One batch. Returns whether there was any."""
    with runtime.database.tenant(tenant_id) as tx:
        # Most scopes have nothing overdue, and finding that out should not hold up their writes.
        for read in (scopes.get, scopes.lock):
            scope = read(tx, scope_id)
            if scope is None or not scope.policy.retention_days:
                return False
            if not (start := erasure.matching(tx, scope_id, _overdue(scope, now), eraser.BATCH)):
                return False
        assert scope is not None
        versions = eraser.reach(tx, scope, start, spare_later_versions=True)
        eraser.erase(tx, scope, None, versions, eraser.Tally())
        return True


def _overdue(scope: Scope, now: datetime) -> Group:
    def of_type(type: str, days: float) -> Group:
        too_old = Condition("created_at", (), "lt", now - timedelta(days=days))
        return Group("and", (Condition("type", (), "eq", type), too_old))

    return Group("or", tuple(of_type(*rule) for rule in scope.policy.retention_days.items()))
