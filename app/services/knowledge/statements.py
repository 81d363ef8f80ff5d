"""Listing what is true of someone, and correcting it."""

from uuid import UUID

from app.domain.errors import Forbidden, NotFound
from app.domain.knowledge.statements.statement import Said, Statement, StatementPatch, Wanted
from app.domain.ledger.audit import Change
from app.domain.memories.selection import Selection
from app.domain.paging import Page, Paging
from app.domain.tenancy.access import Caller
from app.repository.database.transactions import Transaction
from app.repository.knowledge import statements
from app.services.call import Call
from app.services.idempotent import gone_if_repeated, is_first
from app.services.memories.access import lock_memory


def list_statements(
    call: Call,
    name: str,
    wanted: Wanted,
    selection: Selection,
    paging: Paging,
) -> Page[Statement]:
    with call.reading(name) as (tx, scope):
        found = statements.listed(tx, scope.id, wanted, selection, paging) if scope else []
    return paging.page(found, statements.position, Said.view)


def patch_statement(call: Call, id: UUID, patch: StatementPatch) -> Statement:
    caller = call.caller
    with gone_if_repeated(call) as tx:
        said = _accessible(tx, caller, id)
        if is_first(tx, call.attempt):
            with lock_memory(tx, caller, said.memory.id, "write") as (scope, memory):
                scope.policy.require_consent(patch.user_requested)
                if memory.status == "verified" and not caller.may("admin", scope.name):
                    raise Forbidden("Only a key with `admin` changes what is verified.")
                start, stop = said.span
                ruling = {"start": start, "stop": stop, "state": patch.state}
                statements.rule(scope, memory.id, [ruling | {"ruled_at": scope.read_at}])
                scope.record(Change("statement_changed", memory.id, id, [patch.state]))
        return _accessible(tx, caller, id).view()


def _accessible(tx: Transaction, caller: Caller, id: UUID) -> Said:
    missing = NotFound(f"There is no statement with the id {id}.")
    if (said := statements.get(tx, id)) is None:
        raise missing
    for permission in ("write", "read"):
        caller.require_for_id(permission, said.memory.scope, missing)
    return said
