"""The SQL that benchmarks run beside the service."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg

from app.embedded.server import running_url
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
        return dict(connection.execute(query, [list(_INDEXED)]).fetchall())
