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
from app.repository.memories import memories
from app.repository.reflection import reflections, sources
from app.repository.tenancy import scopes
from app.services.reflection.consultation import Consultation, require_switch
from app.services.reflection.keeping import keep, prepare_findings
from app.services.reflection.material import Material, next_material
from app.services.reflection.thinking import think
from app.services.runtime import Runtime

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
    # Choosing takes a while, so only the finding that nothing is left is made under the lock.
    for lock in (False, True):
        with _opened(runtime, tenant_id, number, lock=lock) as (tx, scope, run):
            if run.finished:
                return run
            require_switch([scope.policy])
            material = next_material(tx, scope, run, model.reading, embedder)
            if material:
                break
            if lock:
                return _finish(tx, scope, run)
    assert material is not None

    unusable = None
    try:
        findings = think(run.task, material, model, embedder, scope.policy)
        items = prepare_findings(runtime, scope, findings.kept, model.model)
    except UnusableReply as error:
        findings, items, unusable = Findings(), [], str(error)
        log.warning("%s", error)

    with _opened(runtime, tenant_id, number, lock=True) as (tx, scope, run):
        require_switch([scope.policy])
        progress = Progress(tokens=model.tokens)
        if _is_as_it_was(tx, scope, run, material):
            progress += keep(runtime, tx, tenant_id, scope, run, findings, items)
            progress += Progress(examined=len(material.memories), failed=bool(unusable))
            # What failed is left for a later reflection. But a dream would only pick it again.
            if not unusable or run.task == "dream":
                sources.mark(tx, scope.id, run.task, material.marks)
            run = run.past(max(memory.seq for memory in material.memories))
        run = run.model_copy(update=dict(run + progress) | {"attempts": 0, "error": unusable})
        reflections.save(tx, run)
    return run


def record_failure(
    runtime: Runtime, tenant_id: UUID, number: int, refusal: Refusal, *, may_retry: bool
) -> Reflection:
    with _opened(runtime, tenant_id, number, lock=True) as (tx, scope, run):
        run = run.model_copy(update={"error": str(refusal), "attempts": run.attempts + 1})
        if not (may_retry and _delay(run, refusal)):
            return _finish(tx, scope, run)
        reflections.save(tx, run)
    return run


@contextmanager
def _opened(
    runtime: Runtime, tenant_id: UUID, number: int, *, lock: bool
) -> Iterator[tuple[Transaction, Scope, Reflection]]:
    with runtime.database.tenant(tenant_id) as tx:
        run = reflections.by_number(tx, number)
        scope = run and (scopes.lock if lock else scopes.get)(tx, run.scope_id)
        # The scope's lock guards the reflection's row too.
        if not (scope and (run := reflections.by_number(tx, number) if lock else run)):
            raise Gone("The scope was erased or merged during the reflection.")
        yield tx, scope, run


def _is_as_it_was(tx: Transaction, scope: Scope, run: Reflection, material: Material) -> bool:
    """Whether nothing that the model read was erased, changed or done by another meanwhile."""
    seqs = [memory.seq for memory in material.memories]
    now = {(m.id, m.revision) for m in memories.by_seqs(tx, scope.id, seqs, current=True)}
    is_unchanged = now == {(memory.id, memory.revision) for memory in material.memories}
    return is_unchanged and material.marks.isdisjoint(sources.marks(tx, scope.id, run.task, seqs))


def _finish(tx: Transaction, scope: Scope, run: Reflection) -> Reflection:
    run = run.model_copy(update={"finished": True, "finished_at": scope.read_at})
    # A dream's row stays, since it says when the last one was.
    if run.requested_by or run.examined or run.error or run.task == "dream":
        reflections.save(tx, run)
    else:
        reflections.drop(tx, run.number)
    return run


def _delay(run: Reflection, refusal: Refusal) -> timedelta | None:
    """Before another try. None if there is to be none."""
    if isinstance(refusal, Unavailable | OverQuota) and (delay := run.retry_delay()):
        return timedelta(seconds=refusal.retry_after) if isinstance(refusal, OverQuota) else delay
    return None
