"""Storing memories, one or many."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from app.domain.draft import Draft
from app.domain.errors import Refusal
from app.domain.memories.gate import SKIPPED
from app.domain.memories.versions import from_draft
from app.domain.memories.view import view
from app.domain.memories.write_result import WriteResult
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.repository.memories import memories
from app.repository.tenancy import scopes, tenants
from app.services.idempotent import erased_since, once
from app.services.memories import scope_writer
from app.services.memories.placement import Written
from app.services.memories.prepare import Prepared, prepare
from app.services.runtime import Runtime
from app.services.tenancy.quotas import require_queue, require_storage


class Stored(NamedTuple):
    written: Written
    sent: Prepared | None
    memory: Memory | None


def remember(
    runtime: Runtime, caller: Caller, draft: Draft, attempt: Attempt | None
) -> WriteResult:
    [result] = remember_all(runtime, caller, [draft], attempt)
    return result


def remember_all(
    runtime: Runtime, caller: Caller, drafts: Sequence[Draft], attempt: Attempt | None = None
) -> list[WriteResult]:
    """All of them or, if any is refused, none."""
    return [
        _result(caller, *one)
        for one in store(runtime, caller, drafts, attempt, embed=True, strict=True)
    ]


def remember_batch(
    runtime: Runtime,
    caller: Caller,
    items: Sequence[Draft | Refusal],
    attempt: Attempt | None,
    *,
    embed: bool,
) -> list[WriteResult]:
    """A bad item is rejected alone, but a forbidden scope refuses the whole batch."""
    if not embed:
        require_queue(runtime, caller)
    return [_result(caller, *one) for one in store(runtime, caller, items, attempt, embed=embed)]


def store(
    runtime: Runtime,
    caller: Caller,
    items: Sequence[Draft | Refusal],
    attempt: Attempt | None,
    *,
    embed: bool,
    strict: bool = False,
    origins: Sequence[int] = (),
    dry_run: bool = False,
) -> list[Stored]:
    """Check, mask and embed; then lock each scope and write. With `strict`, a refusal is raised.

    A dry run stops before the lock, and calls all that got so far `created`.
    """
    names = {item.scope for item in items if isinstance(item, Draft)}
    for name in sorted(names):
        caller.require("write", name)
    caller.require_somewhere("write")
    with runtime.database.tenant(caller.tenant_id) as tx:
        known = {scope.name: scope for scope in scopes.find(tx, names)}
        policies = {name: scope.policy for name, scope in known.items()}
        if new_names := names - known.keys():
            policies |= dict.fromkeys(new_names, tenants.policy(tx))

    refused: dict[int, Written] = {}
    by_scope: dict[str, dict[int, Draft]] = defaultdict(dict)
    for n, item in enumerate(items):
        try:
            if isinstance(item, Refusal):
                raise item
            runtime.limits.check_memory(item.content, item)
            policies[item.scope].require_consent(item.user_requested)
            by_scope[item.scope][n] = item
        except Refusal as refusal:
            refused[n] = _settled(refusal, strict)
    prepared: dict[int, Prepared] = {}
    for name, own in by_scope.items():
        drafts = list(own.values())
        ready = prepare(
            runtime,
            caller.tenant_id,
            policies[name],
            known.get(name),
            drafts,
            embed=embed and not dry_run,
        )
        prepared |= zip(own, ready, strict=True)

    if origins:
        prepared = {n: replace(item, origin=origins[n]) for n, item in prepared.items()}

    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> list[Written]:
            # Their reasons may quote a field's name, so they stay out of the idempotency record.
            written = dict.fromkeys(
                refused, Written("rejected", reason="was rejected the first time")
            )
            for name, own in sorted(by_scope.items()):
                kept = {n: prepared[n] for n in own if prepared[n].verdict != "skipped"}
                written |= dict.fromkeys(own.keys() - kept, Written("skipped", reason=SKIPPED))
                if dry_run:
                    written |= dict.fromkeys(kept, Written("created"))
                elif kept:
                    scope = scopes.lock_or_create(tx, name)
                    results = scope_writer.write(runtime, tx, caller, scope, list(kept.values()))
                    written |= zip(kept, (_settled(r, strict) for r in results), strict=True)
            if any(one.memory_id for one in written.values()):
                require_storage(tx, caller)
            return [written[n] for n in range(len(items))]

        outcomes = once(tx, attempt, list[Written], write)
        stored = memories.by_ids(tx, {item.memory_id for item in outcomes if item.memory_id})
    return [
        Stored(
            item if item.memory_id else refused.get(n, item),
            prepared.get(n),
            stored.get(item.memory_id) if item.memory_id else None,
        )
        for n, item in enumerate(outcomes)
    ]


def _settled(result: Written | Refusal, strict: bool) -> Written:
    if not isinstance(result, Refusal):
        return result
    if strict:
        raise result
    return Written("rejected", reason=str(result))


def _result(
    caller: Caller, written: Written, sent: Prepared | None, memory: Memory | None
) -> WriteResult:
    if written.memory_id is None:
        return WriteResult(outcome=written.outcome, reason=written.reason)
    if memory is None:
        raise erased_since()
    if sent and written.outcome == "reinforced" and not caller.may("read", memory.scope):
        # A key that cannot read gets back what it sent, and none of another writer's labels.
        own = from_draft(sent.draft, memory.id, memory.scope_id, memory.seq, memory.provenance)
        memory = own.model_copy(update={"chain_id": memory.chain_id})
    return WriteResult(
        outcome=written.outcome,
        memory=view(memory, datetime.now(UTC)),
        conflicts=list(written.conflicts),
        archived=list(written.archived),
        redacted=list(sent.redacted) if sent else memory.redacted,
        unknown_citations=list(written.unknown_citations),
    )
