"""Editing a memory: its labels in place, its content as a new version."""

from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from app.domain.access import Caller
from app.domain.credentials import Attempt
from app.domain.draft import Patch
from app.domain.errors import Forbidden, Invalid, Refusal
from app.domain.memory import Memory
from app.domain.versions import check_patch, needs_admin, relabel, successor_draft
from app.domain.view import MemoryView, view
from app.repository import memories, scopes
from app.repository.database import Transaction
from app.services import scope_writer
from app.services.browse import accessible
from app.services.embed import embed_drafts
from app.services.idempotent import erased_since, once
from app.services.relabel import require_latest, save_labels
from app.services.runtime import Runtime
from app.services.scope_writer import Prepared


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
    with runtime.database.tenant(caller.tenant_id) as tx:
        # The answer is the whole memory, so editing needs `read` too.
        seen = accessible(tx, caller, id, "write", "read")
        unlocked = scopes.get(tx, seen.scope_id)
    check_patch(seen, patch)
    rewrites = patch.content not in (None, seen.content)
    vectors = {}
    if rewrites:
        [vectors] = embed_drafts(runtime, unlocked, [successor_draft(seen, patch, seen.created_at)])

    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> UUID:
            scope = scopes.lock(tx, seen.scope_id)
            memory = accessible(tx, caller, id)
            assert scope is not None
            require_latest(tx, memory)
            memory.require_revision(revisions)
            if not rewrites:
                _relabel(tx, caller, memory, relabel(memory, patch))
                return id
            successor = Prepared(successor_draft(memory, patch, scope.read_at), vectors, edit_of=id)
            [result] = scope_writer.write(runtime, tx, caller, scope, [successor])
            if isinstance(result, Refusal):
                raise result
            assert result.memory_id is not None
            return result.memory_id

        edited = memories.get(tx, once(tx, attempt, UUID, write))
    if edited is None:
        raise erased_since()
    return view(edited, datetime.now(UTC))


def _relabel(tx: Transaction, caller: Caller, memory: Memory, changed: Memory) -> None:
    if not caller.may("admin", memory.scope) and (field := needs_admin(memory, changed)):
        raise Forbidden(f"{field}: only a key with `admin` verifies, or changes what is verified")
    if changed.valid_from != memory.valid_from and memory.supersedes:
        previous = accessible(tx, caller, memory.supersedes)
        if changed.valid_from <= previous.valid_from:
            raise Invalid("valid_from: must be after the start of the previous version")
        memories.save(tx, previous.model_copy(update={"valid_to": changed.valid_from}))
    save_labels(tx, memory, changed)
