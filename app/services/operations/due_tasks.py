"""Calls to other servers, as jobs.

A tenant has one job for its webhooks and one for its feeds, each of which works briefly and then
queues again. So tenants take turns, and one whose servers are slow cannot fill the queue.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from app.repository.database import queue
from app.repository.events import outgoing_calls
from app.repository.events.outgoing_calls import Errand
from app.repository.operations import backlog
from app.services.events.deliver import deliver_next
from app.services.events.poll import poll_when_due
from app.services.runtime import Runtime

_TURN_SECONDS = 2.0
_RETRY_AFTER = timedelta(seconds=30)
_RUN: dict[str, Callable[[Runtime, UUID, Errand], None]] = {
    queue.DELIVER: deliver_next,
    queue.POLL_FEEDS: poll_when_due,
}


def queue_errands(runtime: Runtime) -> None:
    """An errand stays until it is done, so this also replaces the jobs of a killed worker."""
    with runtime.database.shared() as tx:
        due = outgoing_calls.tenants_due(tx)
        queued = {task: backlog.subjects(tx, task) for task in {task for task, _, _ in due}}
    for task, tenant_id, number in due:
        if number not in queued[task]:
            with runtime.database.shared() as tx:
                queue.enqueue(tx, task, tenant_id, number)


def take_turn(runtime: Runtime, task: str, tenant_id: UUID, tenant_number: int) -> None:
    deadline = time.monotonic() + _TURN_SECONDS
    while time.monotonic() < deadline:
        with runtime.database.tenant(tenant_id) as tx:
            if (errand := outgoing_calls.take_next(tx, task, _RETRY_AFTER)) is None:
                return
        _RUN[task](runtime, tenant_id, errand)
    with runtime.database.shared() as tx:
        queue.enqueue(tx, task, tenant_id, tenant_number)
