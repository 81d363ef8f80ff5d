from uuid import UUID

from app.api.dependencies import TheAttempt, TheCaller, ThePaging, TheRuntime
from app.api.guard import guarded_router
from app.domain.conflict import ConflictView, Resolved, ResolveRequest
from app.domain.fields import ScopeName
from app.domain.paging import Page
from app.services import resolve

router = guarded_router("conflicts")


@router.get("/conflicts")
def list_conflicts(
    scope: ScopeName, runtime: TheRuntime, caller: TheCaller, paging: ThePaging
) -> Page[ConflictView]:
    """The open conflicts, each with a question to put to the user."""
    return resolve.list_conflicts(runtime, caller, scope, paging)


@router.post("/conflicts/{conflict_id}/resolve")
def resolve_conflict(
    conflict_id: UUID,
    body: ResolveRequest,
    runtime: TheRuntime,
    caller: TheCaller,
    attempt: TheAttempt,
) -> Resolved:
    """Keep one, keep both, or replace both. Nothing is erased."""
    return resolve.resolve(runtime, caller, conflict_id, body, attempt)
