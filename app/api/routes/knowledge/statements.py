from uuid import UUID

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import Name, ScopeName, Time
from app.domain.index.statements import Kind, Topic
from app.domain.knowledge.statements.statement import Statement, StatementPatch, Wanted
from app.domain.memories.selection import Selection
from app.domain.paging import Page
from app.services.knowledge import statements

router = guarded_router("statements")


@router.get("/statements")
def list_statements(
    scope: ScopeName,
    call: TheCall,
    paging: ThePaging,
    about: Name | None = None,
    kind: Kind | None = None,
    topic: Topic | None = None,
    as_of: Time | None = None,
    include_outdated: bool = False,
) -> Page[Statement]:
    """What is true of someone, in their own words. `include_outdated` adds dismissed ones too."""
    wanted, selection = Wanted(about, kind, topic, include_outdated), Selection(as_of=as_of)
    return statements.list_statements(call, scope, wanted, selection, paging)


@router.patch("/statements/{statement_id}")
def patch_statement(statement_id: UUID, body: StatementPatch, call: TheWrite) -> Statement:
    """Say whether a statement holds. This outlasts re-indexing, export and import."""
    return statements.patch_statement(call, statement_id, body)
