import os
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings
from psycopg.conninfo import make_conninfo

from app import startup
from app.settings import Settings

pytest.register_assert_rewrite("tests.harness")

from tests import servers  # noqa: E402
from tests.database import cluster  # noqa: E402
from tests.harness import run_sql, running  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A developer's own settings must not point the tests at real data.
EXTERNAL_DATABASE = os.environ.get("RECOLLECT_TEST_DATABASE_URL")
# The processes that run tests in parallel inherit what is left.
KEPT = ("RECOLLECT_CACHE_DIR", "RECOLLECT_TEST_DATABASE_URL")
for name in [n for n in os.environ if n.startswith("RECOLLECT_") and n not in KEPT]:
    del os.environ[name]


def pytest_collection_modifyitems(items):
    if len({item.nodeid for item in items}) < len(items):
        raise pytest.UsageError("Some tests share an id, and a parallel run would skip them.")


@pytest.fixture(scope="session", autouse=True)
def _only_servers_that_tests_started():
    """Whatever URL a test or the fuzzer gives a webhook or a feed, no other host is called."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.outside.calls.resolve", servers.resolve)
        yield


@pytest.fixture
def remote():
    """A server for webhooks and feeds to call."""
    with servers.serving() as server:
        yield server


@pytest.fixture
def limits(monkeypatch):
    """Changes a running service's limits for one test."""

    def change(service, **values):
        for name, value in values.items():
            monkeypatch.setitem(vars(service.runtime.limits), name, value)

    return change


@pytest.fixture(scope="session")
def server_url():
    """A Postgres where the tests are superuser."""
    if EXTERNAL_DATABASE:
        yield from new_database(EXTERNAL_DATABASE)
        return
    with tempfile.TemporaryDirectory() as folder:
        embedded = Settings(_env_file=None, data_dir=Path(folder))
        with startup.database_url(embedded, share=False) as url:
            yield url


def new_database(server_url):
    name = f"test_{uuid4().hex[:12]}"
    workers = cluster.workers(server_url)
    for node in (server_url, *workers):
        run_sql(node, f"CREATE DATABASE {name}")
    if workers:
        cluster.copy_layout(server_url, name)
    yield make_conninfo(server_url, dbname=name)
    for node in (server_url, *workers):
        run_sql(node, f"DROP DATABASE {name} WITH (FORCE)")


empty_database = pytest.fixture(new_database, name="empty_database")
module_database = pytest.fixture(new_database, name="module_database", scope="module")


@pytest.fixture(scope="session")
def service(server_url):
    with running(server_url, allowed_networks="127.0.0.1") as service:
        yield service


@pytest.fixture
def api(service):
    """A client with every permission in a tenant of its own."""
    client = service.new_tenant()
    yield client
    client.close()


@pytest.fixture(scope="session")
def keywords_only(server_url):
    with running(server_url, worker=False, embedding_model="none") as service:
        yield service
