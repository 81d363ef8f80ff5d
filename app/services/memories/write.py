"""Storing memories, one or many: check, derive, lock, place and record."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from app.domain.context.returned.removal import ONLY_A_BLOCK
from app.domain.draft import Draft
from app.domain.errors import Refusal
from app.domain.memories.gate import SKIPPED
from app.domain.memories.versions import from_draft
from app.domain.memories.view import view
from app.domain.memories.write_result import WriteResult
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.repository.memories import memories
from app.repository.tenancy import scopes, tenants
from app.services.call import Call
from app.services.idempotent import erased_since, once
from app.services.index.embeddings import embed
from app.services.locking import lock_or_create
from app.services.memories.gate import screen
from app.services.memories.placement import Incoming, Written, passages_of, place
from app.services.memories.returned_blocks import remove_blocks
from app.services.tenancy.authenticate import require_authority
from app.services.tenancy.quotas import require_queue, require_storage


def remember(call: Call, draft: Draft) -> WriteResult:
    [result] = write(call, [draft], strict=True)
    return result


def remember_batch(
    call: Call, drafts: Sequence[Draft | Refusal], *, background: bool
) -> list[WriteResult]:
    if background:
        require_queue(call)
    return write(call, drafts, background=background)


def write(
    call: Call,
    drafts: Sequence[Draft | Refusal],
    *,
    strict: bool = False,
    background: bool = False,
    origins: Sequence[int] = (),
    dry_run: bool = False,
) -> list[WriteResult]:
    """A bad item is rejected alone or, with `strict`, refuses them all. So does a forbidden scope.

    `background` leaves the vectors to a job. A dry run stops before the lock, and calls all that
    got so far `created`.
    """
    runtime, caller = call.runtime, call.caller
    names = {draft.scope for draft in drafts if isinstance(draft, Draft)}
    for name in sorted(names):
        caller.require("write", name)
    caller.require_somewhere("write")
    with call.transaction() as tx:
        known = {scope.name: scope for scope in scopes.find(tx, names)}
        policies = {name: scope.policy for name, scope in known.items()}
        if new_names := names - known.keys():
            policies |= dict.fromkeys(new_names, tenants.policy(tx))

    # Check.
    refused: dict[int, Written] = {}
    by_scope: dict[str, dict[int, Draft]] = defaultdict(dict)
    for n, draft in enumerate(drafts):
        try:
            if isinstance(draft, Refusal):
                raise draft
            runtime.limits.check_memory(draft.content, draft)
            policies[draft.scope].require_consent(draft.user_requested)
            by_scope[draft.scope][n] = draft
        except Refusal as refusal:
            refused[n] = _rejected(refusal, strict)

    removed: dict[int, int] = {}
    emptied: list[int] = []
    for name, own in by_scope.items():
        for n, (text, blocks) in remove_blocks(call, name, known.get(name), own).items():
            removed[n] = blocks
            if text:
                own[n] = own[n].model_copy(update={"content": text})
            else:
                del own[n]
                emptied.append(n)

    # Derive what needs a model, with no transaction open.
    incoming: dict[int, Incoming] = {}
    embeddings = {}
    for name, own in by_scope.items():
        items = screen(runtime, caller.tenant_id, policies[name], known.get(name), [*own.values()])
        for n, item in zip(own, items, strict=True):
            incoming[n], item.origin = item, origins[n] if origins else None
        texts = () if background or dry_run else passages_of(items)
        embeddings[name] = embed(runtime.models, known.get(name), texts)
        call.embedded.update(embeddings[name].by_text)

    with call.transaction() as tx:
        if caller.channel == "import":
            require_authority(tx, caller, hold=True)

        def store() -> list[Written]:
            # Their reasons may quote a field's name, so they stay out of the idempotency record.
            written = dict.fromkeys(
                refused, Written("rejected", reason="was rejected the first time")
            )
            written |= dict.fromkeys(emptied, Written("skipped", reason=ONLY_A_BLOCK))
            for name, own in sorted(by_scope.items()):
                kept = {n: incoming[n] for n in own if incoming[n].verdict != "skipped"}
                written |= dict.fromkeys(own.keys() - kept, Written("skipped", reason=SKIPPED))
                written |= dict.fromkeys(kept, Written("created"))
                if kept and not dry_run:
                    # Lock and place. Leaving the block records it.
                    with lock_or_create(tx, name, caller.actor) as scope:
                        placed = place(runtime, caller, scope, [*kept.values()], embeddings[name])
                        for n, one in zip(kept, placed, strict=True):
                            written[n] = _rejected(one, strict) if isinstance(one, Refusal) else one
            if any(one.memory_id for one in written.values()):
                require_storage(tx, caller)
            return [written[n] for n in range(len(drafts))]

        written = once(tx, call.attempt, list[Written], store)
        stored = memories.by_ids(tx, {one.memory_id for one in written if one.memory_id})

    results = [
        _result(caller, one, incoming.get(n), stored.get(one.memory_id))
        if one.memory_id
        else WriteResult(outcome=(why := refused.get(n, one)).outcome, reason=why.reason)
        for n, one in enumerate(written)
    ]
    for n, blocks in removed.items():
        results[n] = results[n].model_copy(update={"blocks_removed": blocks})
    return results


def _rejected(refusal: Refusal, strict: bool) -> Written:
    if strict:
        raise refusal
    return Written("rejected", reason=str(refusal))


def _result(
    caller: Caller, written: Written, sent: Incoming | None, memory: Memory | None
) -> WriteResult:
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
