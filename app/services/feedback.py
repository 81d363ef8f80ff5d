"""Votes on what recall returned."""

from datetime import UTC, datetime
from uuid import UUID

from app.domain.access import Caller
from app.domain.credentials import Attempt
from app.domain.view import MemoryView, view
from app.repository import scopes, usage
from app.services.browse import accessible
from app.services.idempotent import once
from app.services.runtime import Runtime


def vote(
    runtime: Runtime,
    caller: Caller,
    memory_id: UUID,
    is_up: bool,
    recall_id: UUID | None,
    attempt: Attempt | None,
) -> MemoryView:
    """A vote counts once for each recall or, given none, for each key. A later one replaces it."""
    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> None:
            scopes.lock(tx, accessible(tx, caller, memory_id, "read").scope_id)
            usage.vote(tx, accessible(tx, caller, memory_id), recall_id or caller.key.id, is_up)

        once(tx, attempt, type(None), write)
        return view(accessible(tx, caller, memory_id, "read"), datetime.now(UTC))
