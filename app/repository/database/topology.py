"""What lies behind a connection: Postgres itself, a pooler, or a Citus cluster."""

from typing import Any, NamedTuple

import psycopg

from app.repository.database.connection import Access, connection_options

_PROBE = "SELECT pg_backend_pid(), EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')"
_PATH_TO_PGVECTOR = """
    SELECT current_setting('search_path') || ', ' || extnamespace::regnamespace FROM pg_extension
    WHERE extname = 'vector' AND to_regtype('vector') IS NULL"""


class Topology(NamedTuple):
    pooled: bool
    """Each transaction may get another server session, so none can leave anything in it."""
    sharded: bool
    search_path: str | None = None
    """One that has pgvector, if the usual one does not."""


def behind(connection: psycopg.Connection[Any]) -> Topology:
    [(pid, sharded)] = connection.execute(_PROBE, prepare=False)
    # A pooler greets its client with a process id that it made up.
    return Topology(pid != connection.info.backend_pid, sharded, path_to_pgvector(connection))


def path_to_pgvector(connection: Any) -> str | None:
    row = connection.execute(_PATH_TO_PGVECTOR, prepare=False).fetchone()
    return str(row[0]) if row else None


def is_pooled(access: Access) -> bool:
    with psycopg.connect(**connection_options(access.url), autocommit=True) as connection:
        return behind(connection).pooled
