"""Changing a scope: take its lock for a block, and leaving the block settles what was done."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from app.domain.lifecycle.fading import weakest
from app.domain.lifecycle.schedule import wake_after
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit
from app.repository.lifecycle import eviction, schedule
from app.repository.locked_scope import LockedScope, NoSuchScope
from app.repository.memories import memories
from app.repository.tenancy import scopes

_MOST_EVICTED_AT_ONCE = 20_000


@contextmanager
def lock(tx: Transaction, which: int | str, actor: UUID | None) -> Iterator[LockedScope | None]:
    """By id or by name. None if there is no such scope. The lock lasts as long as `tx` does."""
    try:
        scope = LockedScope(tx, which, actor)
    except NoSuchScope:
        scope = None
    yield scope
    if scope:
        _settle(scope)


@contextmanager
def lock_or_create(tx: Transaction, name: str, actor: UUID | None) -> Iterator[LockedScope]:
    """To lock several scopes, take them in the order of their names."""
    while True:
        with lock(tx, name, actor) as scope:
            if scope:
                yield scope
                return
        scopes.create(tx, name)


def _settle(scope: LockedScope) -> None:
    """Keep the scope within its capacity, record it all, and have maintenance look in."""
    if scope.changes:
        counted = make_room(scope)[1]
        trail = audit.append(scope)
        if scope.indexes.trail >= trail.start and not scope.indexes.is_ahead:
            scope.indexes = replace(scope.indexes, trail=trail.stop)
        if delay := wake_after(scope.policy, range(scope.before.next_seq, scope.next_seq), counted):
            schedule.wake(scope, scope.read_at + delay)
    scope.close()


def make_room(scope: LockedScope, wanted: Collection[int] = ()) -> tuple[list[UUID], int]:
    """Returns the ids of those that gave way, and how many still count against the capacity.

    Those whose `seq` is `wanted` give way last. What was over a lowered capacity already is left
    to the evict pass, until the scope grows.
    """
    evicted, counted = list[UUID](), count_against_capacity(scope.tx, scope)
    while scope.has_grown and (
        found := next_to_give_way(scope.tx, scope, counted, scope.read_at, wanted)
    ):
        memories.archive(scope, "capacity", found)
        evicted += found.values()
        counted -= len(found)
    scope.has_grown = False
    return evicted, counted


def count_against_capacity(tx: Transaction, scope: Scope) -> int:
    """0 for a scope without one, which spares it the counting."""
    return eviction.count(tx, scope.id) if scope.policy.capacity else 0


def next_to_give_way(
    tx: Transaction, scope: Scope, counted: int, now: datetime, wanted: Collection[int] = ()
) -> dict[int, UUID]:
    """Ids by `seq`."""
    if not (excess := min(scope.policy.excess(counted), _MOST_EVICTED_AT_ONCE)):
        return {}
    nominees = eviction.nominees(tx, scope, excess)
    return {memory.seq: memory.id for memory in weakest(nominees, excess, now, wanted)}


def count_pinned(scope: LockedScope, adding: int) -> int:
    """0 when some more memories would fit anyway."""
    would_overflow = scope.policy.excess(count_against_capacity(scope.tx, scope) + adding)
    return eviction.count(scope.tx, scope.id, pinned=True) if would_overflow else 0
