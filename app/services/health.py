"""Whether the service can do its work."""

from app.repository import tenants
from app.services.runtime import Runtime


def check_ready(runtime: Runtime) -> None:
    """There is no runtime without migrations and a model, so only the database can be missing."""
    with runtime.database.shared() as tx:
        tenants.ping(tx)
