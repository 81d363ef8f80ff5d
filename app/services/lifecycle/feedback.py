"""Votes on what recall returned."""

from datetime import UTC, datetime
from uuid import UUID

from app.domain.ledger.audit import Change
from app.domain.memories.view import MemoryView, view
from app.repository.lifecycle import usage
from app.repository.recall import recall_log
from app.services.call import Call
from app.services.idempotent import gone_if_repeated, is_first
from app.services.memories.access import accessible, lock_memory


def vote(call: Call, memory_id: UUID, is_up: bool, recall_id: UUID | None) -> MemoryView:
    """A vote counts once for each recall or, given none, for each key. A later one replaces it.

    A recall that is not on record, or did not return the memory, is as good as none: made-up
    ids must not multiply a vote.
    """
    caller = call.caller
    call.runtime.recorder.flush()
    with gone_if_repeated(call) as tx:
        if is_first(tx, call.attempt):
            with lock_memory(tx, caller, memory_id, "read") as (scope, memory):
                recall = recall_log.get(tx, recall_id) if recall_id else None
                voter = recall.id if recall and memory_id in recall.memory_ids else caller.key.id
                usage.vote(scope, memory, voter, is_up)
                scope.record(Change("voted", memory_id, recall_id, ["up" if is_up else "down"]))
        return view(accessible(tx, caller, memory_id, "read"), datetime.now(UTC))
