from datetime import date

from app.api.dependencies import TheCall
from app.api.guard import guarded_router
from app.domain.tenancy.tenant import TenantUsage
from app.services.tenancy import quotas

router = guarded_router("tenants")


@router.get("/usage")
def get_usage(
    call: TheCall, first_day: date | None = None, last_day: date | None = None
) -> TenantUsage:
    """What this key's tenant holds, its limits, and its requests by day. Needs `admin`."""
    call.caller.require("admin", None)
    return quotas.get_usage(call.runtime, call.caller.tenant_id, first_day, last_day)
