"""Giving memories their vectors: as they are written, or later in the background."""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate
from uuid import UUID

import numpy as np

from app.domain.draft import Draft
from app.domain.errors import Unavailable
from app.domain.index.records import Vectors, passages
from app.domain.lifecycle.schedule import SOON
from app.domain.memory import Memory
from app.domain.tenancy.scope import Scope
from app.inference.embedder import Embedder
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.index import vectors
from app.repository.lifecycle import schedule
from app.repository.memories import memories
from app.repository.tenancy import scopes
from app.services.runtime import Runtime

log = logging.getLogger(__name__)

# One job does a few seconds of work and then queues behind the other scopes.
_SLICE_MEMORIES = 128
_SLICE_CHARACTERS = 32_000
_RETRY_DELAY = timedelta(seconds=10)


def embed_drafts(
    runtime: Runtime, scope: Scope | None, drafts: Sequence[Draft], summaries: Collection[int] = ()
) -> list[dict[str, Vectors]]:
    """Each draft's vectors by model. A scope that is changing models needs both.

    `summaries` has the places of those drafts that are summaries.
    """
    by_model: list[dict[str, Vectors]] = [{} for _ in drafts]
    searching = runtime.models.embedder_for(scope.active_model if scope else None)
    for embedder in filter(None, {runtime.models.embedder, searching}):
        try:
            embedded = _embed(
                embedder, [passages(draft, n in summaries) for n, draft in enumerate(drafts)]
            )
        except Unavailable as error:
            log.warning("%s The write is kept, and will be embedded later.", error)
            continue
        for own, chunks in zip(by_model, embedded, strict=True):
            own[embedder.name] = chunks
    return by_model


def store_vectors(
    runtime: Runtime,
    tx: Transaction,
    tenant_id: UUID,
    scope: Scope,
    added: int,
    by_seq: Mapping[int, Mapping[str, Vectors]],
) -> Scope:
    """Store the vectors of a scope's newest memories, and queue a job for any that are missing.

    `by_seq` has those of the `added` memories that need vectors. Returns the scope after them.
    """
    first, scope = scope.next_seq, replace(scope, next_seq=scope.next_seq + added)
    if runtime.models.embedder is None or not added:
        return scope
    model = runtime.models.embedder.name
    if scope.target_model is None:
        scope = replace(scope, active_model=model, target_model=model)
    by_model: dict[str, dict[int, Vectors]] = defaultdict(dict)
    for seq, own in by_seq.items():
        for name in own.keys() & {model, scope.active_model}:
            by_model[name][seq] = own[name]
    for name, chunks_by_seq in by_model.items():
        vectors.add(tx, scope.id, name, chunks_by_seq)

    was_complete = scope.target_model == model and scope.embedded_before == first
    if was_complete and len(by_model[model]) == len(by_seq):
        return replace(scope, embedded_before=scope.next_seq)
    queue.enqueue(tx, queue.EMBED_SCOPE, tenant_id, scope.id)
    return scope


def embed_pending(runtime: Runtime, tenant_id: UUID, scope_id: int) -> None:
    """Embed the next slice of what a scope lacks. After the last one, the model is active."""
    if (embedder := runtime.models.embedder) is None:
        return
    model = embedder.name
    with runtime.database.tenant(tenant_id) as tx:
        scope = scopes.get(tx, scope_id)
        seqs = vectors.lacking(tx, scope, model, _SLICE_MEMORIES) if scope else []
        pending = _first_slice(memories.by_seqs(tx, scope_id, seqs, current=False))
    try:
        embedded = _embed(embedder, [passages(memory, memory.is_summary) for memory in pending])
    except Unavailable as error:
        log.warning("%s Trying again shortly.", error)
        with runtime.database.tenant(tenant_id) as tx:
            queue.enqueue(tx, queue.EMBED_SCOPE, tenant_id, scope_id, _RETRY_DELAY)
        return
    done = {memory.seq: chunks for memory, chunks in zip(pending, embedded, strict=True)}

    with runtime.database.tenant(tenant_id) as tx:
        if (scope := scopes.lock(tx, scope_id)) is None:
            return
        # Looking again under the lock keeps what was erased meanwhile from coming back.
        lacking = vectors.lacking(tx, scope, model, len(done) + 1)
        vectors.add(tx, scope_id, model, {seq: done[seq] for seq in lacking if seq in done})
        first_left = next((seq for seq in lacking if seq not in done), None)
        active = model if first_left is None else scope.active_model or model
        if (active, model) != (scope.active_model, scope.target_model):
            vectors.keep_only(tx, scope_id, [active, model])
        mark = scope.next_seq if first_left is None else first_left
        scopes.save(
            tx, replace(scope, active_model=active, target_model=model, embedded_before=mark)
        )
        if first_left is not None:
            queue.enqueue(tx, queue.EMBED_SCOPE, tenant_id, scope_id)
        elif done:
            # Consolidation waits for the vectors.
            schedule.wake(tx, scope_id, scope.read_at + SOON)


def embed_later(tx: Transaction, tenant_id: UUID, scope: Scope, seq: int) -> None:
    """For an old memory that turns out to need vectors. Needs the scope's lock."""
    scopes.save(tx, replace(scope, embedded_before=min(scope.embedded_before, seq)))
    queue.enqueue(tx, queue.EMBED_SCOPE, tenant_id, scope.id)


def _embed(embedder: Embedder, by_memory: Sequence[list[str]]) -> list[Vectors]:
    embedded = iter(embedder.embed_memories([text for own in by_memory for text in own]))
    return [np.concatenate([next(embedded) for _ in own]) for own in by_memory]


def _first_slice(pending: list[Memory]) -> list[Memory]:
    pending = sorted(pending, key=lambda memory: memory.seq)
    before = accumulate((len(memory.content) for memory in pending), initial=0)
    return [m for m, size in zip(pending, before, strict=False) if size < _SLICE_CHARACTERS]
