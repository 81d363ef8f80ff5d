"""Whether the service can do its work."""

from app.domain.errors import Unavailable
from app.repository.database import due_tasks, queue
from app.repository.operations import backlog
from app.repository.tenancy import quotas, tenants
from app.services.runtime import Runtime

_MOST_TENANTS_COUNTED = 500


def check_ready(runtime: Runtime) -> None:
    """There is no runtime without migrations and a model, so only the database can be missing."""
    with runtime.database.shared() as tx:
        tenants.ping(tx)


def read_gauges(runtime: Runtime) -> dict[str, float]:
    try:
        with runtime.database.shared() as tx:
            readings = backlog.readings(tx)
            indexing = due_tasks.tenants_with(tx, queue.INDEX, _MOST_TENANTS_COUNTED)
        lag = 0
        for tenant_id in indexing:
            with runtime.database.tenant(tenant_id) as tx:
                lag += quotas.unembedded(tx)
    except Unavailable:
        return {"database_up": 0}
    return readings | {"database_up": 1, "index_lag_memories": lag}
