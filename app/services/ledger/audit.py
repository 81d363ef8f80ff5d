"""Reading and verifying the audit trail, and verifying a memory against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from app.domain.errors import Invalid, NotFound
from app.domain.ledger.audit import AuditRow, Head, TrailCheck, check, digest
from app.domain.memories.receipt import ReceiptCheck, issue_receipt
from app.domain.paging import Page, Paging
from app.domain.tenancy.access import Caller
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit
from app.repository.tenancy import scopes
from app.services.call import Call
from app.services.memories.access import lock_memory

_ROWS_AT_A_TIME = 2000
_NO_SUCH_SCOPE = -1


@dataclass(frozen=True)
class Trail:
    """A scope's, by its name or by the id in an erasure receipt. Given neither, the tenant's."""

    scope: str | None
    id: UUID | None


def list_rows(
    call: Call, trail: Trail, paging: Paging, subject_id: UUID | None, key_id: UUID | None
) -> Page[AuditRow]:
    with call.transaction() as tx:
        return audit.page(tx, _scope_id(tx, call.caller, trail), paging, subject_id, key_id)


def export_rows(call: Call, trail: Trail) -> Iterator[AuditRow]:
    return _up_to_head(call, trail)[1]


def verify_trail(call: Call, trail: Trail) -> TrailCheck:
    head, rows = _up_to_head(call, trail)
    return check(rows, head)


def verify_memory(call: Call, id: UUID) -> ReceiptCheck:
    with call.transaction() as tx, lock_memory(tx, call.caller, id, "read") as (_, memory):
        recorded = audit.last_digest(tx, id)
    fresh = issue_receipt(memory.content, memory.type, memory.subject, memory.occurred_at)
    matches_receipt = fresh == memory.receipt
    matches_audit = digest(memory.model_copy(update={"receipt": fresh})) == recorded
    return ReceiptCheck(
        valid=matches_receipt and matches_audit,
        matches_receipt=matches_receipt,
        matches_audit=matches_audit,
        receipt=fresh,
    )


def _up_to_head(call: Call, trail: Trail) -> tuple[Head, Iterator[AuditRow]]:
    """The rows are read as they are consumed, with no transaction held open in between."""
    with call.transaction() as tx:
        scope_id = _scope_id(tx, call.caller, trail)
        head, last = audit.head_and_last_number(tx, scope_id)

    def rows() -> Iterator[AuditRow]:
        after = 0
        while after < last:
            with call.transaction() as tx:
                found = audit.oldest_first(tx, scope_id, after, last, _ROWS_AT_A_TIME)
            yield from found
            after = found[-1].number if found else last

    return head, rows()


def _scope_id(tx: Transaction, caller: Caller, trail: Trail) -> int:
    if trail.scope and trail.id:
        raise Invalid("trail: give scope or trail, not both")
    caller.require("admin", trail.scope)
    if trail.scope:
        return scope.id if (scope := scopes.named(tx, trail.scope)) else _NO_SUCH_SCOPE
    if trail.id is None:
        return audit.TENANT_TRAIL
    if (scope_id := scopes.id_of_trail(tx, trail.id)) is None:
        raise NotFound(f"There is no trail with the id {trail.id}.")
    return scope_id
