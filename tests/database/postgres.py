"""The run's Postgres, and the databases that tests get on it."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from app import startup
from app.embedded import programs
from app.settings import Settings
from tests.database import cluster
from tests.harness import run_sql

VERSION = "RECOLLECT_TEST_POSTGRES"


@contextmanager
def throwaway_server():
    """It never waits for the disk. A test of durability starts a server of its own."""
    version = os.environ.get(VERSION, programs.MAJOR_VERSION)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("app.embedded.programs.MAJOR_VERSION", version),
        patch("app.embedded.server.MAJOR_VERSION", version),
    ):
        embedded = Settings(_env_file=None, data_dir=Path(folder))
        with startup.database_url(embedded, share=False) as url:
            assert run_sql(url, "SHOW server_version_num")[0][0].startswith(version)
            for setting in ("fsync", "full_page_writes"):
                run_sql(url, f"ALTER SYSTEM SET {setting} = off")
            run_sql(url, "SELECT pg_reload_conf()")
            yield url


@contextmanager
def new_database(server_url, template_url=None):
    name = f"test_{uuid4().hex[:12]}"
    source = f"TEMPLATE {conninfo_to_dict(template_url)['dbname']}" if template_url else ""
    workers = cluster.workers(server_url)
    for node in (server_url, *workers):
        run_sql(node, f"CREATE DATABASE {name} {source}")
    if workers:
        cluster.copy_layout(server_url, name)
    yield make_conninfo(server_url, dbname=name)
    for node in (server_url, *workers):
        run_sql(node, f"DROP DATABASE {name} WITH (FORCE)")
