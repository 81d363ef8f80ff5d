"""The end of every change to a locked scope's memories."""

from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from app.domain.ledger.audit import Change
from app.domain.lifecycle.fading import weakest
from app.domain.lifecycle.schedule import wake_after
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit
from app.repository.lifecycle import eviction, schedule
from app.services.memories.archive import archive_for

_MOST_AT_ONCE = 20_000


def settle(
    tx: Transaction,
    scope: Scope,
    actor: UUID | None,
    changes: Sequence[Change],
    *,
    written: int = 0,
    wanted: Collection[int] = (),
) -> list[UUID]:
    """Keep the scope within its capacity, record it all, and have maintenance look in.

    `written` is how many memories are new since `scope` was read. Those whose `seq` is `wanted`
    give way last. Returns the ids of those that gave way.
    """
    counted = count_against_capacity(tx, scope)
    evictions: list[Change] = []
    while found := next_to_give_way(tx, scope, counted, scope.read_at, wanted):
        evictions += archive_for(tx, scope.id, "capacity", found)
        counted -= len(found)
    audit.append(tx, scope.id, actor, [*changes, *evictions])
    seqs = range(scope.next_seq, scope.next_seq + written)
    if delay := wake_after(scope.policy, seqs, counted):
        schedule.wake(tx, scope.id, scope.read_at + delay)
    return [change.subject_id for change in evictions if change.subject_id]


def count_against_capacity(tx: Transaction, scope: Scope) -> int:
    """0 for a scope without one, which spares it the counting."""
    return eviction.count(tx, scope.id) if scope.policy.capacity else 0


def next_to_give_way(
    tx: Transaction, scope: Scope, counted: int, now: datetime, wanted: Collection[int] = ()
) -> dict[int, UUID]:
    """Ids by `seq`."""
    if not (excess := min(scope.policy.excess(counted), _MOST_AT_ONCE)):
        return {}
    nominees = eviction.nominees(tx, scope, excess)
    return {memory.seq: memory.id for memory in weakest(nominees, excess, now, wanted)}


def count_pinned(tx: Transaction, scope: Scope, adding: int) -> int:
    """0 when some more memories would fit anyway."""
    would_overflow = scope.policy.excess(count_against_capacity(tx, scope) + adding)
    return eviction.count(tx, scope.id, pinned=True) if would_overflow else 0
