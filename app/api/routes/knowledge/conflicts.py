from uuid import UUID

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.knowledge.conflicts.resolution import ConflictView, Resolved, ResolveRequest
from app.domain.paging import Page
from app.services.knowledge import conflicts

router = guarded_router("conflicts")


@router.get("/conflicts")
def list_conflicts(
    scope: ScopeName, call: TheCall, paging: ThePaging, memory_id: UUID | None = None
) -> Page[ConflictView]:
    """The open conflicts, or those of one memory, each with a question to put to the user."""
    return conflicts.list_conflicts(call, scope, paging, memory_id)


@router.post("/conflicts/{conflict_id}/resolve")
def resolve_conflict(conflict_id: UUID, body: ResolveRequest, call: TheWrite) -> Resolved:
    """Keep one, keep both, replace both, or let the later supersede. Nothing is erased."""
    return conflicts.resolve(call, conflict_id, body)
