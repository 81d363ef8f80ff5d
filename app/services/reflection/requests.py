"""Reflections that a caller asks for, and their history."""

from datetime import UTC, datetime
from uuid import UUID

from app.domain.errors import NotConfigured, NotFound, Refusal
from app.domain.memories.view import MemoryView, view
from app.domain.paging import Page, Paging
from app.domain.reflection.run import PAIRS, Reflection, ReflectionRequest
from app.repository.context import sessions
from app.repository.database import queue
from app.repository.locked_scope import LockedScope
from app.repository.memories import memories
from app.repository.reflection import reflections, sources
from app.services.call import Call
from app.services.context.sessions import require_session
from app.services.idempotent import erased_since, once
from app.services.locking import lock
from app.services.reflection.consultation import require_switch
from app.services.reflection.runner import record_failure, take_step
from app.services.tenancy.quotas import require_queue


def reflect(call: Call, request: ReflectionRequest) -> Reflection:
    call.caller.require("read", request.scope)
    call.caller.require("write", request.scope)
    model = call.runtime.models.language_model().name
    if request.task == "dream" and call.runtime.models.embedder is None:
        raise NotConfigured("A dream compares vectors, and RECOLLECT_EMBEDDING_MODEL is `none`.")
    require_queue(call)
    with call.transaction() as tx:

        def write() -> int:
            with lock(tx, request.scope, call.caller.actor) as scope:
                if scope is None:
                    raise NotFound("scope: has no memories to reflect on")
                return _create(scope, request, model)

        number = once(tx, call.attempt, int, write)
        if (run := reflections.by_number(tx, number)) is None:
            raise erased_since()
        if not (run.finished or request.wait):
            queue.enqueue(tx, queue.REFLECT, call.caller.tenant_id, number)
    try:
        while request.wait and not run.finished:
            run = take_step(call.runtime, call.caller.tenant_id, number)
    except Refusal as refusal:
        # With an idempotency key, the same request takes it up again where it stopped.
        record_failure(
            call.runtime, call.caller.tenant_id, number, refusal, may_retry=bool(call.attempt)
        )
        raise
    return run


def get_reflection(call: Call, id: UUID) -> Reflection:
    missing = NotFound(f"There is no reflection with the id {id}.")
    with call.transaction() as tx:
        if (run := reflections.by_id(tx, id)) is None:
            raise missing
    call.caller.require_for_id("read", run.scope, missing)
    return run


def list_reflections(call: Call, name: str, paging: Paging) -> Page[Reflection]:
    with call.reading(name) as (tx, scope):
        return reflections.page(tx, scope.id, paging) if scope else Page(items=[])


def list_undistilled(call: Call, name: str, paging: Paging) -> Page[MemoryView]:
    with call.reading(name) as (tx, scope):
        found = sources.undistilled(tx, scope.id, paging) if scope else []
    now = datetime.now(UTC)
    return paging.page(found, lambda memory: memory.seq, lambda memory: view(memory, now))


def _create(scope: LockedScope, request: ReflectionRequest, model: str) -> int:
    tx = scope.tx
    require_switch([scope.policy])
    scope.policy.require_consent(request.user_requested)
    session = None
    if request.session_id:
        require_session(tx, scope, request.session_id)
        session = sessions.number_of(tx, scope.id, request.session_id)
    targets = request.memory_ids
    for id in set(targets or ()) - memories.seqs_of(tx, scope.id, targets or ()).keys():
        raise NotFound(f"memory_ids: there is no memory with the id {id} in this scope")
    return reflections.create(
        scope,
        request.task,
        model,
        position=(request.pairs or PAIRS) if request.task == "dream" else 0,
        session=session,
        targets=targets,
        requested_by=scope.actor,
    )
