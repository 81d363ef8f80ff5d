"""Taking a reflection forward by one call to the model.

What a call found, the marks on what it read and the progress are stored in one transaction.
So a failure at any point leaves nothing half written, and the same work is found again.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from app.domain.errors import Gone, OverQuota, Refusal, Unavailable, UnusableReply
from app.domain.reflection.findings import Findings
from app.domain.reflection.run import Progress, Reflection
from app.domain.tenancy.scope import Scope
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.locked_scope import LockedScope
from app.repository.memories import memories
from app.repository.reflection import reflections, sources
from app.repository.tenancy import scopes
from app.services.index.embeddings import embed
from app.services.locking import lock
from app.services.memories.placement import passages_of
from app.services.reflection.consultation import Consultation, require_switch
from app.services.reflection.keeping import keep, screen_findings, writer_of
from app.services.reflection.material import Material, next_material
from app.services.reflection.thinking import think
from app.services.runtime import Runtime
from app.services.tenancy.quotas import require_storage

log = logging.getLogger(__name__)


def go_on(runtime: Runtime, tenant_id: UUID, number: int) -> None:
    """The job: one step, and then to the back of the queue."""
    delay = None
    try:
        run = take_step(runtime, tenant_id, number)
    except Gone:
        return
    except Refusal as refusal:
        run = record_failure(runtime, tenant_id, number, refusal, may_retry=True)
        delay = _delay(run, refusal)
    if not run.finished:
        with runtime.database.tenant(tenant_id) as tx:
            queue.enqueue(tx, queue.REFLECT, tenant_id, number, delay)


def take_step(runtime: Runtime, tenant_id: UUID, number: int) -> Reflection:
    model, embedder = Consultation(runtime, tenant_id), runtime.models.embedder
    with runtime.database.tenant(tenant_id) as tx:
        run = _existing(tx, number)
        if (unlocked := scopes.get(tx, run.scope_id)) is None:
            raise _gone()
        if run.finished:
            return run
        require_switch([unlocked.policy])
        # Choosing takes a while, so only the finding that nothing is left is made under the lock.
        if not (material := next_material(tx, unlocked, run, model.reading, embedder)):
            with _locked(tx, number) as (scope, run):
                if run.finished:
                    return run
                if not (material := next_material(tx, scope, run, model.reading, embedder)):
                    return _finish(scope, run)

    unusable = None
    try:
        findings = think(run.task, material, model, embedder, unlocked.policy)
        items = screen_findings(runtime, unlocked, findings.kept, model.model)
    except UnusableReply as error:
        findings, items, unusable = Findings(), [], str(error)
        log.warning("%s", error)
    embeddings = embed(runtime.models, unlocked, passages_of(items))

    with runtime.database.tenant(tenant_id) as tx:
        with _locked(tx, number) as (scope, run):
            require_switch([scope.policy])
            progress = Progress(tokens=model.tokens)
            if _is_as_it_was(tx, scope, run, material):
                progress += keep(runtime, scope, run, findings, items, embeddings)
                progress += Progress(examined=len(material.memories), failed=bool(unusable))
                # What failed is left for a later reflection. But a dream would only pick it again.
                if not unusable or run.task == "dream":
                    sources.mark(scope, run.task, material.marks)
                run = run.past(max(memory.seq for memory in material.memories))
            run = run.model_copy(update=dict(run + progress) | {"attempts": 0, "error": unusable})
            reflections.save(scope, run)
        if progress.created or progress.reinforced:
            require_storage(tx, writer_of(tx, tenant_id, run))
    return run


def record_failure(
    runtime: Runtime, tenant_id: UUID, number: int, refusal: Refusal, *, may_retry: bool
) -> Reflection:
    with runtime.database.tenant(tenant_id) as tx, _locked(tx, number) as (scope, run):
        run = run.model_copy(update={"error": str(refusal), "attempts": run.attempts + 1})
        if not (may_retry and _delay(run, refusal)):
            return _finish(scope, run)
        reflections.save(scope, run)
    return run


@contextmanager
def _locked(tx: Transaction, number: int) -> Iterator[tuple[LockedScope, Reflection]]:
    """The scope's lock guards the reflection's row too."""
    run = _existing(tx, number)
    with lock(tx, run.scope_id, run.requested_by) as scope:
        if scope is None:
            raise _gone()
        yield scope, _existing(tx, number)


def _existing(tx: Transaction, number: int) -> Reflection:
    if (run := reflections.by_number(tx, number)) is None:
        raise _gone()
    return run


def _gone() -> Gone:
    return Gone("The scope was erased or merged during the reflection.")


def _is_as_it_was(tx: Transaction, scope: Scope, run: Reflection, material: Material) -> bool:
    """Whether nothing that the model read was erased, changed or done by another meanwhile."""
    seqs = [memory.seq for memory in material.memories]
    now = {(m.id, m.revision) for m in memories.by_seqs(tx, scope.id, seqs, current=True)}
    is_unchanged = now == {(memory.id, memory.revision) for memory in material.memories}
    return is_unchanged and material.marks.isdisjoint(sources.marks(tx, scope.id, run.task, seqs))


def _finish(scope: LockedScope, run: Reflection) -> Reflection:
    run = run.model_copy(update={"finished": True, "finished_at": scope.read_at})
    # A dream's row stays, since it says when the last one was.
    if run.requested_by or run.examined or run.error or run.task == "dream":
        reflections.save(scope, run)
    else:
        reflections.drop(scope, run.number)
    return run


def _delay(run: Reflection, refusal: Refusal) -> timedelta | None:
    """Before another try. None if there is to be none."""
    if isinstance(refusal, Unavailable | OverQuota) and (delay := run.retry_delay()):
        return timedelta(seconds=refusal.retry_after) if isinstance(refusal, OverQuota) else delay
    return None
