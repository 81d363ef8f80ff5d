"""Dropping records that have outlived their use."""

from app.repository import idempotency, tenants
from app.services.runtime import Runtime


def sweep(runtime: Runtime) -> None:
    with runtime.database.shared() as tx:
        tenant_ids = tenants.ids(tx)
    for tenant_id in tenant_ids:
        with runtime.database.tenant(tenant_id) as tx:
            idempotency.drop_expired(tx)
