"""The jobs, and their schedule."""

from datetime import UTC, datetime
from uuid import UUID

from procrastinate import App

from app.repository.database import queue
from app.services.index.reindex import call_for_those_behind
from app.services.ledger import incidents
from app.services.lifecycle.maintenance import requests, scheduler
from app.services.operations import due_tasks, sweep
from app.services.operations.requeue import requeue
from app.services.reflection import runner as reflecting
from app.services.runtime import Runtime


def create_jobs(runtime: Runtime, *, pooled: bool) -> App:
    jobs = App(connector=queue.worker_connector(runtime.database.access, pooled=pooled))

    @jobs.task(name=queue.DELIVER)
    def deliver(tenant_id: str, subject: int) -> None:
        due_tasks.take_turn(runtime, queue.DELIVER, UUID(tenant_id), subject)

    @jobs.task(name=queue.POLL_FEEDS)
    def poll_feeds(tenant_id: str, subject: int) -> None:
        due_tasks.take_turn(runtime, queue.POLL_FEEDS, UUID(tenant_id), subject)

    @jobs.task(name=queue.INDEX)
    def index(tenant_id: str, subject: int) -> None:
        # In an older release's job, the subject is a scope.
        with runtime.database.tenant(UUID(tenant_id)) as tx:
            call_for_those_behind(tx, runtime.models.embedding_model, only=subject)
        due_tasks.take_turn(runtime, queue.INDEX, UUID(tenant_id), subject)

    @jobs.task(name=queue.RUN_INCIDENT)
    def run_incident(tenant_id: str, subject: int) -> None:
        incidents.take_step(runtime, UUID(tenant_id), subject)

    @jobs.task(name=queue.RUN_MAINTENANCE)
    def run_maintenance(tenant_id: str, subject: int) -> None:
        requests.go_on(runtime, UUID(tenant_id), subject)

    @jobs.task(name=queue.VISIT_TENANT)
    def visit_tenant(tenant_id: str, subject: int) -> None:
        scheduler.visit_next_scope(runtime, UUID(tenant_id), subject)

    @jobs.task(name=queue.REFLECT)
    def reflect(tenant_id: str, subject: int) -> None:
        reflecting.go_on(runtime, UUID(tenant_id), subject)

    @jobs.periodic(cron="*/10 * * * *")
    @jobs.task(name="sweep")
    def sweep_up(timestamp: int) -> None:
        sweep.sweep(runtime, datetime.now(UTC))
        requeue(runtime)

    return jobs
