"""How far behind the background work is, over all tenants."""

from sqlalchemy import text

from app.repository.database.queue import INDEX
from app.repository.database.transactions import Transaction

# Indexing is counted by its scopes, which wait even when no worker is there to queue a job.
_READINGS = text(f"""
    SELECT count(*) AS queue_depth,
        coalesce(extract(epoch FROM now() - min(due_at) FILTER (WHERE due_at < now())), 0)
            AS queue_age_seconds,
        (SELECT coalesce(extract(epoch FROM now() - min(due_at)), 0) FROM schedule
            WHERE due_at < now()) AS maintenance_lag_seconds
    FROM (
        SELECT coalesce(
            scheduled_at, (SELECT min(at) FROM procrastinate_events WHERE job_id = j.id)
        ) AS due_at
        FROM procrastinate_jobs j WHERE status IN ('todo', 'doing') AND task_name <> '{INDEX}'
        UNION ALL SELECT due_at FROM errands WHERE task = '{INDEX}'
    ) jobs
""")
_SUBJECTS = text(
    "SELECT CAST(args ->> 'subject' AS bigint) FROM procrastinate_jobs WHERE task_name = :task"
)


def readings(tx: Transaction) -> dict[str, float]:
    return {name: float(value) for name, value in tx.run(_READINGS).one()._asdict().items()}


def subjects(tx: Transaction, task: str) -> set[int]:
    """Of a task's jobs that are waiting or running."""
    return set(tx.run(_SUBJECTS, task=task).scalars())
