"""Editing a memory: its labels in place, its content as a new version."""

from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from app.domain.draft import Patch
from app.domain.errors import Forbidden, Invalid
from app.domain.knowledge.graph.claims import claims, entity_hash
from app.domain.ledger.audit import Change
from app.domain.lifecycle.consolidation import outdates_summaries
from app.domain.memories.duplicates import fingerprint
from app.domain.memories.versions import check_patch, needs_admin, relabel, successor_draft
from app.domain.memories.view import MemoryView, view
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.tenancy.scope import Scope
from app.domain.text.speakers import USER
from app.repository.context import sessions
from app.repository.database.transactions import Transaction
from app.repository.knowledge import graph
from app.repository.lifecycle import schedule, usage
from app.repository.memories import memories, modalities
from app.repository.tenancy import scopes
from app.services.idempotent import erased_since, gone_if_repeated, once
from app.services.index.conflict_detection import find_conflicts
from app.services.index.embedding import embed_drafts, embed_later
from app.services.locking import count_pinned, settle
from app.services.memories import scope_writer
from app.services.memories.archive import displaced_by, restore, retire_summaries
from app.services.memories.browse import accessible, lock_with_scope
from app.services.memories.prepare import Prepared
from app.services.memories.relabel import require_latest, save_labels
from app.services.runtime import Runtime
from app.services.tenancy.quotas import require_storage


def edit(
    runtime: Runtime,
    caller: Caller,
    id: UUID,
    patch: Patch,
    revisions: Collection[int] | None,
    attempt: Attempt | None,
) -> MemoryView:
    """`revisions`, if given, are the ones that the caller expects the memory to be at."""
    runtime.limits.check_memory(patch.content, patch)
    with (
        gone_if_repeated(runtime.database, caller.tenant_id, attempt),
        runtime.database.tenant(caller.tenant_id) as tx,
    ):
        # The answer is the whole memory, so editing needs `read` too.
        seen = accessible(tx, caller, id, "write", "read")
        unlocked = scopes.get(tx, seen.scope_id)
    assert unlocked is not None
    check_patch(seen, patch)
    unlocked.policy.require_consent(patch.user_requested)
    patch, redacted = unlocked.policy.masked(patch)
    rewrites = patch.content not in (None, seen.content)
    vectors = {}
    if rewrites:
        [vectors] = embed_drafts(runtime, unlocked, [successor_draft(seen, patch, seen.created_at)])

    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> UUID:
            scope, memory = lock_with_scope(tx, caller, id, "write", "read")
            require_latest(tx, memory)
            memory.require_revision(revisions)
            if rewrites:
                successor = Prepared(
                    successor_draft(
                        memory, patch, scope.read_at, **modalities.media_of(tx, memory)
                    ),
                    vectors,
                    redacted,
                )
                return scope_writer.write_one(
                    runtime, tx, caller, scope, successor.derived("edit", id)
                )
            kinds = sorted({*memory.redacted, *redacted})
            changed = relabel(memory, patch).model_copy(update={"redacted": kinds})
            changes = _relabel(tx, caller, scope, memory, changed)
            settle(tx, scope, caller.actor, changes, wanted=[memory.seq])
            if changed.size() > memory.size():
                require_storage(tx, caller)
            return id

        edited = memories.get(tx, once(tx, attempt, UUID, write))
    if edited is None:
        raise erased_since()
    return view(edited, datetime.now(UTC))


def _relabel(
    tx: Transaction, caller: Caller, scope: Scope, memory: Memory, changed: Memory
) -> list[Change]:
    if not caller.may("admin", memory.scope) and (field := needs_admin(memory, changed)):
        raise Forbidden(f"{field}: only a key with `admin` verifies, or changes what is verified")
    now = scope.read_at
    if changed.takes_room(now) and not memory.takes_room(now):
        scope.policy.require_room(count_pinned(tx, scope, 1))
        # Being wanted back is a use, or the next decay pass would only archive it again.
        usage.count(tx, scope.id, "reinforcements", {memory.seq: 1})
    changes = save_labels(tx, memory, changed)
    changes += _follow_up(tx, caller, scope, memory, changed)
    if changed.valid_from != memory.valid_from and memory.supersedes:
        previous = accessible(tx, caller, memory.supersedes)
        if changed.valid_from <= previous.valid_from:
            raise Invalid("valid_from: must be after the start of the previous version")
        changes += save_labels(
            tx, previous, previous.model_copy(update={"valid_to": changed.valid_from})
        )
    if changed.is_current(now) and not memory.is_current(now):
        changes += find_conflicts(tx, scope, [changed])
    return changes


def _follow_up(
    tx: Transaction, caller: Caller, scope: Scope, memory: Memory, changed: Memory
) -> list[Change]:
    """Keeps all that was derived from a memory's labels in step with them."""
    changes = []
    if memory.small_talk and not changed.small_talk:
        embed_later(tx, caller.tenant_id, scope, memory.seq)
    if memory.is_summary and changed.status == "archived" != memory.status:
        changes += restore(tx, scope.id, displaced_by(tx, scope.id, [memory.seq]))
    if outdates_summaries(memory, changed):
        changes += retire_summaries(tx, scope.id, [memory.seq])
    if changed.session_id != memory.session_id:
        sessions.touch(tx, scope, list(filter(None, [changed.session_id])))
        sessions.drop_empty(tx, scope.id, list(filter(None, [memory.session_id])))
    if fingerprint(changed) != fingerprint(memory):
        schedule.rewind(tx, scope.id, "dedup", memory.seq)
    if changed.speaker != memory.speaker and not (changed.small_talk or changed.is_summary):
        graph.remove_entity(tx, scope.id, memory.seq, entity_hash(memory.speaker or USER))
        graph.add(tx, scope.id, [(memory.seq, claims(changed.content, changed.speaker, (), ()))])
    return changes
