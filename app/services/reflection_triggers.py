"""Reflections that start by themselves. Each function queues one, and needs the scope's lock."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from app.domain.memory import Memory
from app.domain.reflection.run import PAIRS, Task
from app.domain.tenancy.scope import Scope
from app.repository.context import sessions
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.reflection import reflections
from app.services.runtime import Runtime


def is_on(runtime: Runtime, scope: Scope) -> bool:
    return runtime.models.has_language_model and scope.policy.language_model


def distill_new(
    runtime: Runtime, tx: Transaction, tenant_id: UUID, scope: Scope, added: Sequence[Memory]
) -> None:
    wanted = [m.seq for m in added if m.type in scope.policy.distill_types and m.is_first_hand]
    if wanted and is_on(runtime, scope):
        _start(runtime, tx, tenant_id, scope, "distill", position=wanted[0])


def compress_sessions(
    runtime: Runtime,
    tx: Transaction,
    tenant_id: UUID,
    scope: Scope,
    session_ids: Iterable[str],
    from_seq: int = 0,
) -> None:
    for name in session_ids if is_on(runtime, scope) else ():
        if session := sessions.number_of(tx, scope.id, name):
            _start(runtime, tx, tenant_id, scope, "compress", position=from_seq, session=session)


def dream_if_due(
    runtime: Runtime, tx: Transaction, tenant_id: UUID, scope: Scope
) -> datetime | None:
    """Returns when the next dream is due."""
    interval = timedelta(minutes=scope.policy.dream_minutes)
    if not (interval and is_on(runtime, scope) and runtime.models.embedder):
        return None
    last = reflections.last_scheduled_dream(tx, scope.id)
    if last and last + interval > scope.read_at:
        return last + interval
    _start(runtime, tx, tenant_id, scope, "dream", position=PAIRS)
    return scope.read_at + interval


def _start(
    runtime: Runtime,
    tx: Transaction,
    tenant_id: UUID,
    scope: Scope,
    task: Task,
    position: int,
    session: int | None = None,
) -> None:
    """One that is under way will see what is new, since it finishes under the same lock."""
    if not reflections.is_under_way(tx, scope.id, task, session):
        model = runtime.models.language_model().name
        number = reflections.create(tx, scope.id, task, model, position=position, session=session)
        queue.enqueue(tx, queue.REFLECT, tenant_id, number)
