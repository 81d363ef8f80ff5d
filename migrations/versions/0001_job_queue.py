"""The job queue: procrastinate's schema, frozen at its 3.4 migrations."""

import re
from importlib.resources import files

from alembic import op

revision = "0001"
down_revision = None

# procrastinate never edits a published migration, so naming the last one fixes the schema.
LAST = "03.04.00_50"
# Every database has it already, and on Citus only its owner may say so.
_PLPGSQL = "CREATE EXTENSION IF NOT EXISTS plpgsql WITH SCHEMA pg_catalog;"
# Before Postgres 17, a value that is added to an enum cannot be used in the same transaction. So
# the enums are made at once as the scripts would leave them.
_ENUMS = """
    CREATE TYPE procrastinate_job_status AS ENUM (
        'todo', 'doing', 'succeeded', 'failed', 'cancelled', 'aborting', 'aborted');
    CREATE TYPE procrastinate_job_event_type AS ENUM (
        'deferred', 'started', 'deferred_for_retry', 'failed', 'succeeded', 'cancelled',
        'abort_requested', 'aborted', 'scheduled', 'retried')
"""
_OF_AN_ENUM = re.compile(r"^(?:CREATE TYPE \w+ AS ENUM|ALTER TYPE \w+ ADD VALUE)[^;]*;", re.M)


def upgrade() -> None:
    cursor = op.get_bind().connection.cursor()
    cursor.execute(_ENUMS)
    scripts = files("procrastinate.sql").joinpath("migrations").iterdir()
    for script in sorted(scripts, key=lambda script: script.name):
        if script.name.endswith(".sql") and script.name[: len(LAST)] <= LAST:
            text = script.read_text(encoding="utf-8").removeprefix(_PLPGSQL)
            cursor.execute(_OF_AN_ENUM.sub("", text))
    cursor.close()
