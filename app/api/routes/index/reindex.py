from fastapi import Response

from app.api.dependencies import TheCall, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.index.state import IndexStatus, ReindexRequest
from app.services.index import reindex as service
from app.services.tenancy.quotas import require_queue

router = guarded_router("index")


@router.post("/reindex", responses={202: {"model": IndexStatus, "description": "It is running."}})
def reindex(body: ReindexRequest, response: Response, call: TheWrite) -> IndexStatus:
    """Make all that is derived from a scope's memories again. Reads and writes go on meanwhile."""
    require_queue(call)
    status = service.request_reindex(call, body)
    response.status_code = 200 if status.finished else 202
    return status


@router.get("/reindex")
def get_index_status(scope: ScopeName, call: TheCall) -> IndexStatus:
    """How far a scope's indexes are."""
    return service.get_status(call, scope)
