"""Webhooks, feeds and indexing, as jobs.

A tenant has one job for each, which works briefly and then queues again. So tenants take turns,
and one with slow servers or many scopes cannot fill the queue.
"""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic
from uuid import UUID

from app.repository.database import due_tasks, queue
from app.repository.database.due_tasks import DueTask
from app.repository.operations import backlog
from app.services.events.deliver import deliver_next
from app.services.events.poll import poll_when_due
from app.services.index import reindex
from app.services.runtime import Runtime

_TURN_SECONDS = 2.0
_RETRY_AFTER = timedelta(seconds=30)
_RUN: dict[str, Callable[[Runtime, UUID, DueTask], object]] = {
    queue.DELIVER: deliver_next,
    queue.INDEX: lambda runtime, tenant_id, due: reindex.take_step(runtime, tenant_id, due.subject),
    queue.POLL_FEEDS: poll_when_due,
}


def queue_turns(runtime: Runtime) -> None:
    """A task stays until it is done, so this also replaces the jobs of a killed worker."""
    with runtime.database.shared() as tx:
        due = due_tasks.tenants_due(tx)
        queued = {task: backlog.subjects(tx, task) for task in {task for task, _, _ in due}}
    for task, tenant_id, number in due:
        if number not in queued[task]:
            with runtime.database.shared() as tx:
                queue.enqueue(tx, task, tenant_id, number)


def take_turn(runtime: Runtime, task: str, tenant_id: UUID, tenant_number: int) -> None:
    deadline = monotonic() + _TURN_SECONDS
    while monotonic() < deadline:
        with runtime.database.tenant(tenant_id) as tx:
            if (due := due_tasks.take_next(tx, task, _RETRY_AFTER)) is None:
                return
        _RUN[task](runtime, tenant_id, due)
    with runtime.database.shared() as tx:
        queue.enqueue(tx, task, tenant_id, tenant_number)
