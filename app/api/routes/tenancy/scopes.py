from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.paging import Page
from app.domain.tenancy.scope import Merged, MergeRequest, ScopeSummary, Stats
from app.services.memories import browse, merge

router = guarded_router("scopes")


@router.get("/scopes")
def list_scopes(call: TheCall, paging: ThePaging) -> Page[ScopeSummary]:
    """The scopes that this key can read."""
    return browse.list_scopes(call, paging)


@router.get("/stats")
def get_stats(scope: ScopeName, call: TheCall) -> Stats:
    """One scope's counts."""
    return browse.get_stats(call, scope)


@router.get("/namespaces")
def list_namespaces(scope: ScopeName, call: TheCall) -> Page[str]:
    """The namespaces of a scope's current memories, in order."""
    return browse.list_namespaces(call, scope)


@router.post("/scopes/merge")
def merge_scopes(body: MergeRequest, call: TheWrite) -> Merged:
    """Move every memory of one scope into another, as when a visitor signs in."""
    return merge.merge(call, body)
