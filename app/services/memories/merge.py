"""Merging one scope into another, as when a visitor signs in."""

from dataclasses import replace

from app.domain.ledger.audit import Change
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.tenancy.scope import Merged, MergeRequest, Scope
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit
from app.repository.memories import memories, merging
from app.repository.tenancy import scopes
from app.services.idempotent import once
from app.services.index.conflict_detection import find_conflicts
from app.services.locking import settle
from app.services.memories.chains import join_chains
from app.services.runtime import Runtime

_BATCH = 500


def merge(
    runtime: Runtime, caller: Caller, request: MergeRequest, attempt: Attempt | None
) -> Merged:
    """In one transaction. Memories keep their ids, history and usage, and the source is gone."""
    caller.require("read", request.scope)
    caller.require("erase", request.scope)
    caller.require("write", request.into)
    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> Merged:
            if not scopes.find(tx, [request.scope]):
                return Merged(moved=0, conflicts=0, trail=None)
            names = sorted((request.scope, request.into))
            locked = {name: scopes.lock_or_create(tx, name) for name in names}
            for scope in locked.values():
                scope.policy.require_consent(request.user_requested)
            return _merge(tx, caller, locked[request.scope], locked[request.into])

        return once(tx, attempt, Merged, write)


def _merge(tx: Transaction, caller: Caller, source: Scope, target: Scope) -> Merged:
    for chains in merging.shared_keys(tx, source.id, target.id):
        audit.append(tx, target.id, caller.key.id, join_chains(tx, caller, target, *chains))
    offset = -(-target.next_seq // merging.BLOCK_BOUNDARY) * merging.BLOCK_BOUNDARY
    moved = merging.move(tx, source.id, target.id, offset)
    target = replace(target, next_seq=offset + source.next_seq)
    scopes.save(tx, target, added=moved)
    scopes.save(tx, source, added=-moved)

    found = 0
    for first in range(offset, target.next_seq, _BATCH):
        batch = memories.by_seqs(tx, target.id, list(range(first, first + _BATCH)), current=False)
        memories.refresh_fingerprints(tx, batch)
        pairs = find_conflicts(tx, target, batch, rivals_before=offset)
        changes = [Change.to(memory, "moved_in", source.trail) for memory in batch]
        changes += pairs
        audit.append(tx, target.id, caller.key.id, changes)
        found += len(pairs)
    audit.append(tx, source.id, caller.key.id, [Change("scope_merged", None, target.trail)])
    scopes.drop_name(tx, source)
    settle(tx, target, caller.actor, [])
    # The source may have had vectors from another model, or none yet.
    queue.enqueue(tx, queue.EMBED_SCOPE, caller.tenant_id, target.id)
    return Merged(moved=moved, conflicts=found, trail=source.trail)
