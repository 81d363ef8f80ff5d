"""Maintenance on a schedule.

Each tenant with a scope that is due has one job, which works briefly and then queues again. So
tenants take turns, however many scopes each has.
"""

from datetime import datetime, timedelta
from uuid import UUID

from app.domain.lifecycle.schedule import SOON, Outlook, due_times
from app.domain.tenancy.policy import Pass
from app.domain.tenancy.scope import Scope
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.lifecycle import cards, eviction, pass_candidates, runs, schedule
from app.repository.operations import backlog
from app.repository.tenancy import scopes
from app.services.lifecycle.maintenance.runner import TURN_SECONDS, advance
from app.services.locking import count_against_capacity, lock
from app.services.reflection_triggers import dream_if_due
from app.services.runtime import Runtime

_RETRY_AFTER = timedelta(minutes=2)


def queue_visits(runtime: Runtime) -> None:
    with runtime.database.shared() as tx:
        queued, due = backlog.subjects(tx, queue.VISIT_TENANT), schedule.tenants_due(tx)
    for tenant_id, number in (tenant for tenant in due if tenant[1] not in queued):
        with runtime.database.shared() as tx:
            queue.enqueue(tx, queue.VISIT_TENANT, tenant_id, number)


def visit_next_scope(runtime: Runtime, tenant_id: UUID, tenant_number: int) -> None:
    with runtime.database.tenant(tenant_id) as tx:
        if (scope_id := schedule.take_next(tx, _RETRY_AFTER)) is None:
            return
        if schedule.any_due(tx):
            queue.enqueue(tx, queue.VISIT_TENANT, tenant_id, tenant_number)
        number = _run_for(runtime, tx, scope_id)
    run = advance(runtime, tenant_id, number, TURN_SECONDS) if number else None

    with runtime.database.tenant(tenant_id) as tx, lock(tx, scope_id, None) as scope:
        if scope is None:
            schedule.drop(tx, scope_id)
        elif run and not run.finished:
            schedule.set_due(scope, scope.read_at)
            queue.enqueue(tx, queue.VISIT_TENANT, tenant_id, tenant_number)
        else:
            times = (dream_if_due(runtime, scope), *_due(runtime, tx, scope).values())
            if first := min(filter(None, times), default=None):
                schedule.set_due(scope, max(first, scope.read_at + SOON))
            else:
                schedule.drop(tx, scope_id)


def _run_for(runtime: Runtime, tx: Transaction, scope_id: int) -> int | None:
    """The number of the run under way, or of a new one if any pass is due."""
    if unfinished := runs.scheduled_and_unfinished(tx, scope_id):
        return unfinished.number
    if (scope := scopes.get(tx, scope_id)) is None:
        return None
    passes = [name for name, at in _due(runtime, tx, scope).items() if at <= scope.read_at]
    return runs.create(tx, scope_id, passes) if passes else None


def _due(runtime: Runtime, tx: Transaction, scope: Scope) -> dict[Pass, datetime]:
    marks = schedule.marks(tx, scope.id)
    outlook = Outlook(
        settled_before=scope.settled_before(runtime.models.embedding_model),
        counted=count_against_capacity(tx, scope),
        first_expiry=pass_candidates.first_expiry(tx, scope.id),
        longest_idle=eviction.longest_idle(tx, scope),
        next_review=cards.next_due(tx, scope.id),
    )
    return due_times(scope.policy, marks, outlook, scope.read_at)
