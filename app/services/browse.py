"""Reading without ranking: scopes, their counts, and memories by id or a page at a time."""

from datetime import UTC, datetime
from uuid import UUID

from app.domain.access import Caller, Permission
from app.domain.errors import NotFound
from app.domain.memory import Memory
from app.domain.paging import Page, Paging
from app.domain.scope import ScopeSummary, Stats
from app.domain.selection import Selection
from app.domain.view import MemoryView, view
from app.repository import memories, scopes, stats, vectors
from app.repository.database import Transaction
from app.services.runtime import Runtime


def list_scopes(runtime: Runtime, caller: Caller, paging: Paging) -> Page[ScopeSummary]:
    readable = caller.require_somewhere("read")
    with runtime.database.tenant(caller.tenant_id) as tx:
        return scopes.page(tx, readable, paging)


def get_stats(runtime: Runtime, caller: Caller, name: str) -> Stats:
    caller.require("read", name)
    embedder = runtime.models.embedder
    with runtime.database.tenant(caller.tenant_id) as tx:
        for scope in scopes.find(tx, [name]):
            return Stats(
                scope=name,
                **stats.by_state(tx, scope.id),
                pending_index=vectors.count_lacking(tx, scope, embedder.name) if embedder else 0,
                embedding_model=scope.active_model if embedder else None,
            )
    return Stats(scope=name)


def list_memories(
    runtime: Runtime, caller: Caller, name: str, selection: Selection, paging: Paging
) -> Page[MemoryView]:
    caller.require("read", name)
    with runtime.database.tenant(caller.tenant_id) as tx:
        found = [
            memory
            for scope in scopes.find(tx, [name])
            for memory in memories.listed(tx, scope.id, selection, paging)
        ]
    now = datetime.now(UTC)
    return paging.page(found, lambda memory: memory.seq, lambda memory: view(memory, now))


def get_memory(runtime: Runtime, caller: Caller, id: UUID) -> MemoryView:
    with runtime.database.tenant(caller.tenant_id) as tx:
        return view(accessible(tx, caller, id, "read"), datetime.now(UTC))


def accessible(tx: Transaction, caller: Caller, id: UUID, *permissions: Permission) -> Memory:
    """The memory with an id, if the caller may act on it."""
    missing = NotFound(f"There is no memory with the id {id}.")
    memory = memories.get(tx, id)
    if memory is None:
        raise missing
    for permission in permissions:
        caller.require_for_id(permission, memory.scope, missing)
    return memory
