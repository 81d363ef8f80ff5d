"""Creating and listing tenants."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from app.domain.access import EVERYTHING
from app.domain.credentials import Attempt
from app.domain.paging import Page, Paging
from app.domain.tenant import Tenant
from app.repository import tenants
from app.services.idempotent import erased_since
from app.services.keys import issue
from app.services.runtime import Runtime

DEFAULT_TENANT_ID = UUID(int=1)
"""Fixed, because any customer may also be named `default`."""


@dataclass(frozen=True)
class NewTenant:
    tenant: Tenant
    api_key: str


def create_tenant(runtime: Runtime, name: str, attempt: Attempt | None) -> NewTenant:
    # A repeat arrives at the same tenant, and finds its idempotency record there.
    id = UUID(bytes=attempt.token[:16], version=4) if attempt else uuid4()
    return _with_full_key(runtime, id, name, attempt)


def issue_default_key(runtime: Runtime) -> str:
    """A new key for the tenant named `default`, which is created if need be."""
    return _with_full_key(runtime, DEFAULT_TENANT_ID, "default", None).api_key


def list_tenants(runtime: Runtime, paging: Paging) -> Page[Tenant]:
    with runtime.database.shared() as tx:
        return tenants.page(tx, paging)


def _with_full_key(runtime: Runtime, id: UUID, name: str, attempt: Attempt | None) -> NewTenant:
    with runtime.database.tenant(id) as tx:
        tenants.create(tx, name, revive=id == DEFAULT_TENANT_ID)
        if not tenants.is_open(tx):
            raise erased_since()
        issued = issue(tx, id, None, None, [EVERYTHING], None, attempt)
        return NewTenant(tenants.get(tx), issued.api_key)
