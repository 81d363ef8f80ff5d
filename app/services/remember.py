"""Storing memories, one or many."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from app.domain.access import Caller
from app.domain.credentials import Attempt
from app.domain.draft import Draft
from app.domain.errors import Refusal
from app.domain.memory import Memory
from app.domain.outcome import WriteResult
from app.domain.versions import from_draft
from app.domain.view import view
from app.repository import memories, scopes
from app.services import scope_writer
from app.services.embed import embed_drafts
from app.services.idempotent import erased_since, once
from app.services.runtime import Runtime
from app.services.scope_writer import Prepared, Written


def remember(
    runtime: Runtime, caller: Caller, draft: Draft, attempt: Attempt | None
) -> WriteResult:
    caller.require("write", draft.scope)
    runtime.limits.check_memory(draft.content, draft)
    return _store(runtime, caller, [draft], attempt, embed=True, strict=True)[0]


def remember_batch(
    runtime: Runtime,
    caller: Caller,
    items: Sequence[Draft | Refusal],
    attempt: Attempt | None,
    *,
    embed: bool,
) -> list[WriteResult]:
    """A bad item is rejected alone, but a forbidden scope refuses the whole batch."""
    caller.require_somewhere("write")
    for scope in {item.scope for item in items if isinstance(item, Draft)}:
        caller.require("write", scope)
    checked = [_within_limits(runtime, item) for item in items]
    drafts = [item for item in checked if isinstance(item, Draft)]
    stored = iter(_store(runtime, caller, drafts, attempt, embed=embed, strict=False))
    return [
        next(stored)
        if isinstance(item, Draft)
        else WriteResult(outcome="rejected", reason=str(item))
        for item in checked
    ]


def _within_limits(runtime: Runtime, item: Draft | Refusal) -> Draft | Refusal:
    try:
        if isinstance(item, Draft):
            runtime.limits.check_memory(item.content, item)
    except Refusal as refusal:
        return refusal
    return item


def _store(
    runtime: Runtime,
    caller: Caller,
    drafts: Sequence[Draft],
    attempt: Attempt | None,
    *,
    embed: bool,
    strict: bool,
) -> list[WriteResult]:
    """Embed first, then lock each scope and write. With `strict`, a refusal is raised."""
    by_scope: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_scope[draft.scope].append(draft)
    with runtime.database.tenant(caller.tenant_id) as tx:
        known = {scope.name: scope for scope in scopes.find(tx, by_scope)}
    prepared = {
        name: (
            list(map(Prepared, own, embed_drafts(runtime, known.get(name), own)))
            if embed
            else [Prepared(draft, {}) for draft in own]
        )
        for name, own in by_scope.items()
    }

    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> list[Written]:
            results = {
                name: iter(
                    scope_writer.write(runtime, tx, caller, scopes.lock_or_create(tx, name), items)
                )
                for name, items in sorted(prepared.items())
            }
            return [_settled(next(results[draft.scope]), strict) for draft in drafts]

        written = once(tx, attempt, list[Written], write)
        stored = memories.by_ids(tx, {item.memory_id for item in written if item.memory_id})

    now = datetime.now(UTC)
    results = []
    for draft, item in zip(drafts, written, strict=True):
        memory = None
        if item.memory_id:
            if item.memory_id not in stored:
                raise erased_since()
            memory = view(_as_seen_by(caller, stored[item.memory_id], draft, item), now)
        results.append(WriteResult(outcome=item.outcome, memory=memory, reason=item.reason))
    return results


def _settled(result: Written | Refusal, strict: bool) -> Written:
    if not isinstance(result, Refusal):
        return result
    if strict:
        raise result
    return Written("rejected", reason=str(result))


def _as_seen_by(caller: Caller, memory: Memory, draft: Draft, written: Written) -> Memory:
    """A key that cannot read gets back what it sent, and none of another writer's labels."""
    if written.outcome != "reinforced" or caller.may("read", memory.scope):
        return memory
    own = from_draft(draft, memory.id, memory.scope_id, memory.seq, memory.provenance)
    return own.model_copy(update={"chain_id": memory.chain_id})
