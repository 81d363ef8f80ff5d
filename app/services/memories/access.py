"""Reaching a memory by its id, for a caller who may act on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from app.domain.errors import Conflict, NotFound
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller, Permission
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.locked_scope import LockedScope
from app.repository.memories import memories
from app.repository.tenancy import scopes
from app.services.locking import lock


def accessible(tx: Transaction, caller: Caller, id: UUID, *permissions: Permission) -> Memory:
    missing = NotFound(f"There is no memory with the id {id}.")
    memory = memories.get(tx, id)
    if memory is None:
        raise missing
    for permission in permissions:
        caller.require_for_id(permission, memory.scope, missing)
    return memory


def scope_of(tx: Transaction, memory: Memory) -> Scope:
    """With no lock, so a merge or an erasure may have come between."""
    if (scope := scopes.get(tx, memory.scope_id)) is None:
        raise Conflict("The memory's scope was merged or erased just now. Send this again.")
    return scope


@contextmanager
def lock_memory(
    tx: Transaction, caller: Caller, id: UUID, *permissions: Permission
) -> Iterator[tuple[LockedScope, Memory]]:
    """Its scope, and the memory as it is under that lock."""
    while True:
        with lock(tx, accessible(tx, caller, id, *permissions).scope_id, caller.actor) as scope:
            memory = accessible(tx, caller, id, *permissions)
            # A merge may have moved it while this waited for the lock.
            if scope and scope.id == memory.scope_id:
                yield scope, memory
                return
