"""How far behind the background work is, over all tenants."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import text

from app.repository.database.queue import EMBED_SCOPE
from app.repository.database.transactions import Transaction

_READINGS = text("""
    SELECT count(*) AS queue_depth,
        coalesce(extract(epoch FROM now() - min(due_at) FILTER (WHERE due_at < now())), 0)
            AS queue_age_seconds,
        (SELECT coalesce(extract(epoch FROM now() - min(due_at)), 0) FROM schedule
            WHERE due_at < now()) AS maintenance_lag_seconds
    FROM (
        SELECT coalesce(
            scheduled_at, (SELECT min(at) FROM procrastinate_events WHERE job_id = j.id)
        ) AS due_at
        FROM procrastinate_jobs j WHERE status IN ('todo', 'doing')
    ) jobs
""")
_EMBEDDING = text(f"""
    SELECT DISTINCT CAST(args ->> 'tenant_id' AS uuid) FROM procrastinate_jobs
    WHERE task_name = '{EMBED_SCOPE}' LIMIT 500
""")
_SUBJECTS = text(
    "SELECT CAST(args ->> 'subject' AS bigint) FROM procrastinate_jobs WHERE task_name = :task"
)


def readings(tx: Transaction) -> dict[str, float]:
    return {name: float(value) for name, value in tx.run(_READINGS).one()._asdict().items()}


def tenants_embedding(tx: Transaction) -> Sequence[UUID]:
    return tx.run(_EMBEDDING).scalars().all()


def subjects(tx: Transaction, task: str) -> set[int]:
    """Of a task's jobs that are waiting or running."""
    return set(tx.run(_SUBJECTS, task=task).scalars())
