from datetime import date
from uuid import UUID

from app.api.dependencies import TheAttempt, ThePaging, TheRuntime
from app.api.guard import OperatorRoute, guarded_router
from app.domain.fields import Input, Name
from app.domain.ledger.erasure import Erasure
from app.domain.paging import Page
from app.domain.tenancy.tenant import CreatedTenant, Quotas, Tenant, TenantPatch, TenantUsage
from app.services.ledger import forget
from app.services.tenancy import quotas, tenants

router = guarded_router("tenants", OperatorRoute)


class TenantRequest(Input):
    name: Name
    limits: Quotas | None = None


@router.post("/tenants", status_code=201)
def create_tenant(body: TenantRequest, runtime: TheRuntime, attempt: TheAttempt) -> CreatedTenant:
    """Create a tenant and its first key. Needs the operator key."""
    return tenants.create_tenant(runtime, body.name, body.limits, attempt)


@router.get("/tenants")
def list_tenants(runtime: TheRuntime, paging: ThePaging) -> Page[Tenant]:
    """Needs the operator key."""
    return tenants.list_tenants(runtime, paging)


@router.get("/tenants/{tenant_id}")
def get_tenant(tenant_id: UUID, runtime: TheRuntime) -> Tenant:
    """Needs the operator key."""
    return tenants.get_tenant(runtime, tenant_id)


@router.patch("/tenants/{tenant_id}")
def edit_tenant(tenant_id: UUID, body: TenantPatch, runtime: TheRuntime) -> Tenant:
    """Set a tenant's limits, or suspend or resume it. Needs the operator key."""
    return tenants.patch_tenant(runtime, tenant_id, body)


@router.get("/tenants/{tenant_id}/usage")
def get_tenant_usage(
    tenant_id: UUID,
    runtime: TheRuntime,
    first_day: date | None = None,
    last_day: date | None = None,
) -> TenantUsage:
    """What a tenant holds, and its requests by day. Needs the operator key."""
    return quotas.get_usage(runtime, tenant_id, first_day, last_day)


@router.delete("/tenants/{tenant_id}")
def erase_tenant(tenant_id: UUID, runtime: TheRuntime, dry_run: bool = False) -> Erasure:
    """Erase a tenant with all its keys and memories. Needs the operator key. Safe to repeat."""
    return forget.forget_tenant(runtime, tenant_id, dry_run=dry_run)
