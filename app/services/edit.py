"""Editing a memory: its labels in place, its content as a new version."""

from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from app.domain.access import Caller
from app.domain.audit import Change
from app.domain.credentials import Attempt
from app.domain.draft import Patch
from app.domain.errors import Forbidden, Invalid
from app.domain.memory import Memory
from app.domain.scope import Scope
from app.domain.versions import check_patch, needs_admin, relabel, successor_draft
from app.domain.view import MemoryView, view
from app.repository import audit, memories, scopes
from app.repository.database import Transaction
from app.services import scope_writer
from app.services.browse import accessible, lock_with_scope
from app.services.claims import find_conflicts
from app.services.embed import embed_drafts
from app.services.idempotent import erased_since, gone_if_repeated, once
from app.services.prepare import Prepared
from app.services.relabel import require_latest, save_labels
from app.services.runtime import Runtime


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
                    successor_draft(memory, patch, scope.read_at), vectors, redacted
                )
                return scope_writer.write_one(
                    runtime, tx, caller, scope, successor.derived("edit", id)
                )
            kinds = sorted({*memory.redacted, *redacted})
            changed = relabel(memory, patch).model_copy(update={"redacted": kinds})
            audit.append(tx, scope.id, caller.key.id, _relabel(tx, caller, scope, memory, changed))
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
    changes = save_labels(tx, memory, changed)
    if changed.valid_from != memory.valid_from and memory.supersedes:
        previous = accessible(tx, caller, memory.supersedes)
        if changed.valid_from <= previous.valid_from:
            raise Invalid("valid_from: must be after the start of the previous version")
        changes += save_labels(
            tx, previous, previous.model_copy(update={"valid_to": changed.valid_from})
        )
    if changed.is_current(scope.read_at) and not memory.is_current(scope.read_at):
        changes += find_conflicts(tx, scope, [changed])
    return changes
