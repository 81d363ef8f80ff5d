"""The SQL that benchmarks run beside the service."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import psycopg
from psycopg import sql

from app.embedded.server import running_url
from app.repository.tables import metadata
from loadtests.service import Service

_INDEXED = ("memories", "vectors", "postings", "vector_codes", "outlines")


@contextmanager
def _connect(service: Service) -> Iterator[psycopg.Connection[Any]]:
    with psycopg.connect(running_url(service.data_dir) or "", autocommit=True) as connection:
        yield connection


def bytes_by_table(service: Service) -> dict[str, int]:
    """Files on disk, with indexes, free space and dead rows."""
    query = "SELECT t, pg_total_relation_size(t) FROM unnest(%s::text[]) t"
    with _connect(service) as connection:
        return dict(connection.execute(query, [[*_INDEXED, "audit"]]).fetchall())


def settle(service: Service) -> None:
    """Do now what the worker or Postgres would otherwise do in the middle of a measurement."""
    with _connect(service) as connection:
        while connection.execute("SELECT FROM procrastinate_jobs LIMIT 1").fetchone() is not None:
            time.sleep(0.5)
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")


def copy_scope_to_new_tenant(service: Service, scope: str) -> None:
    tenant = uuid4()
    with _connect(service) as connection:
        find = "SELECT tenant_id, id FROM scopes WHERE name = %s ORDER BY created_at, tenant_id"
        original = connection.execute(find, [scope]).fetchall()[0]
        connection.execute("INSERT INTO tenants (id, name) VALUES (%s, 'other')", [tenant])
        for name in ("scopes", *_INDEXED):
            columns = sql.SQL(", ").join(map(sql.Identifier, metadata.tables[name].c.keys()[1:]))
            copy = sql.SQL(
                "INSERT INTO {table} (tenant_id, {columns}) "
                "SELECT %s, {columns} FROM {table} WHERE tenant_id = %s AND {scope} = %s"
            ).format(
                table=sql.Identifier(name),
                columns=columns,
                scope=sql.Identifier("id" if name == "scopes" else "scope_id"),
            )
            connection.execute(copy, [tenant, *original])


@contextmanager
def spare_database(service: Service) -> Iterator[str]:
    """The URL of an empty database on the service's own server."""
    with _connect(service) as connection:
        connection.execute("CREATE DATABASE spare")
        try:
            yield (running_url(service.data_dir) or "").replace("/postgres?", "/spare?")
        finally:
            connection.execute("DROP DATABASE spare WITH (FORCE)")
