"""The jobs, and their schedule."""

from uuid import UUID

from procrastinate import App

from app.repository import queue
from app.services import embed, sweep
from app.services.runtime import Runtime


def create_jobs(runtime: Runtime) -> App:
    jobs = App(connector=queue.worker_connector(runtime.database.access))

    @jobs.task(name=queue.EMBED_SCOPE)
    def embed_scope(tenant_id: str, scope_id: int) -> None:
        embed.embed_pending(runtime, UUID(tenant_id), scope_id)

    @jobs.periodic(cron="*/10 * * * *")
    @jobs.task(name="sweep")
    def sweep_up(timestamp: int) -> None:
        sweep.sweep(runtime)
        embed.catch_up(runtime)

    return jobs
