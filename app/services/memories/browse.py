"""Reading without ranking: scopes, their counts, and memories by id or a page at a time."""

from collections.abc import Iterable
from datetime import UTC, datetime
from uuid import UUID

from app.domain.lifecycle.forecast import StrengthCurve, forecast
from app.domain.memories.selection import Selection
from app.domain.memories.view import MemoryView, view
from app.domain.memory import Memory
from app.domain.paging import Page, Paging
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import ScopeSummary, Stats
from app.repository.memories import memories, stats
from app.repository.tenancy import scopes
from app.services.index.reindex import count_pending
from app.services.memories.access import accessible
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
                pending_index=count_pending(runtime, tx, scope),
                embedding_model=scope.active_model if embedder else None,
            )
    return Stats(scope=name)


def list_namespaces(runtime: Runtime, caller: Caller, name: str) -> Page[str]:
    caller.require("read", name)
    with runtime.database.tenant(caller.tenant_id) as tx:
        scope = scopes.named(tx, name)
        return Page(items=stats.namespaces(tx, scope.id) if scope else [])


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


def get_strength(runtime: Runtime, caller: Caller, id: UUID, days: int) -> StrengthCurve:
    with runtime.database.tenant(caller.tenant_id) as tx:
        return forecast(accessible(tx, caller, id, "read"), datetime.now(UTC), days)


def get_history(runtime: Runtime, caller: Caller, id: UUID) -> Page[MemoryView]:
    with runtime.database.tenant(caller.tenant_id) as tx:
        return _whole(memories.history(tx, accessible(tx, caller, id, "read").chain_id))


def get_lineage(runtime: Runtime, caller: Caller, id: UUID) -> Page[MemoryView]:
    """Its parents, then theirs. They are all in its own scope."""
    ancestors: dict[UUID, Memory] = {}
    with runtime.database.tenant(caller.tenant_id) as tx:
        start = accessible(tx, caller, id, "read")
        generation = {id: start}
        while generation:
            parents = {parent for m in generation.values() for parent in m.provenance.parents}
            found = memories.by_ids(tx, parents - ancestors.keys())
            # An imported memory may name a parent that was left out, and is now elsewhere.
            generation = {id: m for id, m in found.items() if m.scope_id == start.scope_id}
            ancestors |= generation
    return _whole(ancestors.values())


def _whole(found: Iterable[Memory]) -> Page[MemoryView]:
    now = datetime.now(UTC)
    return Page(items=[view(memory, now) for memory in found])
