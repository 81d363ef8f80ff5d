from app.api.dependencies import TheAttempt, TheCaller, ThePaging, TheRuntime
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.paging import Page
from app.domain.tenancy.scope import Merged, MergeRequest, ScopeSummary, Stats
from app.services.memories import browse, merge

router = guarded_router("scopes")


@router.get("/scopes")
def list_scopes(runtime: TheRuntime, caller: TheCaller, paging: ThePaging) -> Page[ScopeSummary]:
    """The scopes that this key can read."""
    return browse.list_scopes(runtime, caller, paging)


@router.get("/stats")
def get_stats(scope: ScopeName, runtime: TheRuntime, caller: TheCaller) -> Stats:
    """One scope's counts."""
    return browse.get_stats(runtime, caller, scope)


@router.get("/namespaces")
def list_namespaces(scope: ScopeName, runtime: TheRuntime, caller: TheCaller) -> Page[str]:
    """The namespaces of a scope's current memories, in order."""
    return browse.list_namespaces(runtime, caller, scope)


@router.post("/scopes/merge")
def merge_scopes(
    body: MergeRequest, runtime: TheRuntime, caller: TheCaller, attempt: TheAttempt
) -> Merged:
    """Move every memory of one scope into another, as when a visitor signs in."""
    return merge.merge(runtime, caller, body, attempt)
