"""Erasing memories past their retention, and dropping records that have outlived their use."""

import logging
from datetime import datetime
from uuid import UUID

from app.repository.knowledge import gaps
from app.repository.lifecycle import runs
from app.repository.recall import recall_log
from app.repository.reflection import reflections
from app.repository.tenancy import idempotency, scopes, tenants
from app.repository.transfer import imports
from app.services.events import webhooks
from app.services.ledger import eraser
from app.services.locking import lock
from app.services.runtime import Runtime

log = logging.getLogger(__name__)


def sweep(runtime: Runtime, now: datetime) -> None:
    with runtime.database.shared() as tx:
        tenant_ids = tenants.ids(tx, erased_too=True)
    for tenant_id in tenant_ids:
        try:
            _sweep_tenant(runtime, tenant_id, now)
        except Exception:
            log.exception("The sweep failed for the tenant %s. The next will try again.", tenant_id)


def _sweep_tenant(runtime: Runtime, tenant_id: UUID, now: datetime) -> None:
    with runtime.database.tenant(tenant_id) as tx:
        idempotency.drop_expired(tx)
        recall_log.drop_expired(tx)
        runs.drop_expired(tx)
        reflections.drop_expired(tx)
        imports.drop_expired(tx)
        gaps.drop_expired(tx)
        webhooks.drop_expired(tx)
        retaining = scopes.with_retention(tx)
    for scope_id in retaining:
        while _erase_overdue(runtime, tenant_id, scope_id, now):
            pass


def _erase_overdue(runtime: Runtime, tenant_id: UUID, scope_id: int, now: datetime) -> bool:
    """One batch. Returns whether there was any."""
    with runtime.database.tenant(tenant_id) as tx:
        # Most scopes have nothing overdue, and finding that out should not hold up their writes.
        if not ((unlocked := scopes.get(tx, scope_id)) and eraser.overdue(tx, unlocked, now)):
            return False
        with lock(tx, scope_id, None) as scope:
            if scope and (versions := eraser.overdue(tx, scope, now)):
                eraser.erase(scope, versions, eraser.Tally())
                return True
    return False
