"""What lies behind a connection: Postgres itself, a pooler, or a Citus cluster."""

from typing import Any, NamedTuple

import psycopg

from app.repository.database.connection import Access, connection_options

_PROBE = "SELECT pg_backend_pid(), EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')"


class Topology(NamedTuple):
    pooled: bool
    """Each transaction may get another server session, so none can leave anything in it."""
    sharded: bool


def behind(connection: psycopg.Connection[Any]) -> Topology:
    [(pid, sharded)] = connection.execute(_PROBE, prepare=False)
    # A pooler greets its client with a process id that it made up.
    return Topology(pooled=pid != connection.info.backend_pid, sharded=sharded)


def is_pooled(access: Access) -> bool:
    with psycopg.connect(**connection_options(access.url), autocommit=True) as connection:
        return behind(connection).pooled
