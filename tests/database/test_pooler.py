"""Through PgBouncer in transaction mode, with fewer server sessions than clients."""

import os
import pwd
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from app.jobs.worker import working
from app.repository.database.connection import Access
from app.repository.database.schema import prepare
from app.repository.database.topology import is_pooled
from tests.harness import Api, eventually, ok, refused, run_sql, running

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
SESSIONS = 3
CONFIG = """
[databases]
pooled = host={host} port={port} dbname={dbname} user={user} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
"""
LEFT_IN_SESSION = """
SELECT (SELECT count(*) FROM pg_prepared_statements),
    (SELECT count(*) FROM pg_listening_channels()),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
    coalesce(current_setting('recollect.tenant_id', true), ''),
    current_setting('statement_timeout'),
    current_user = session_user
"""


@pytest.fixture
def pooled_url(empty_database, tmp_path):
    if PGBOUNCER is None:
        pytest.skip("PgBouncer is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        listen = free.getsockname()[1]
    with psycopg.connect(empty_database, autocommit=True) as connection:
        server = {
            name: getattr(connection.info, name) for name in ("host", "port", "dbname", "user")
        }
        password = f"password={connection.info.password}" if connection.info.password else ""
        connection.execute(f"ALTER DATABASE {server['dbname']} SET timezone = 'Pacific/Auckland'")
    config = tmp_path / "pgbouncer.ini"
    config.write_text(CONFIG.format(**server, password=password, listen=listen, sessions=SESSIONS))
    command = [PGBOUNCER, "--quiet", config]
    if os.geteuid() == 0:
        # It refuses to run as root, and the embedded server's socket is private to its owner.
        folder = Path(server["host"])
        owner = folder.stat().st_uid if folder.is_absolute() else 0
        command += ["--user", pwd.getpwuid(owner).pw_name if owner else "nobody"]

    def listening():
        assert process.poll() is None, "PgBouncer did not start."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", listen)) == 0

    with subprocess.Popen(command) as process:
        try:
            eventually(listening)
            yield make_conninfo(host="127.0.0.1", port=listen, dbname="pooled", user=server["user"])
        finally:
            process.kill()


def test_a_direct_connection_keeps_its_prepared_statements(service):
    assert not is_pooled(service.runtime.database.access)
    with service.runtime.database.shared() as tx:
        assert tx.driver.prepare_threshold is not None


def test_two_replicas_and_a_worker_share_a_pooler(pooled_url, caplog):
    assert is_pooled(Access(pooled_url))
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: prepare(pooled_url, None), range(2)))) == 1

    with ExitStack() as stack:
        first, second = (stack.enter_context(running(pooled_url, worker=False)) for _ in "12")
        clients = {}
        for animal in ("bees", "goats"):
            api = first.new_tenant()
            clients[animal] = (api, stack.enter_context(Api(second.url, api.key)))

        def write_and_recall(animal, n):
            content = f"Shed {n} has {animal}."
            clients[animal][n % 2].remember(content, occurred_at="2024-03-01T02:00:00Z")
            found = clients[animal][1 - n % 2].recall(f"shed {n}", limit=20)
            assert content in found
            assert all(animal in text for text in found)

        with ThreadPoolExecutor(6) as pool:
            jobs = [pool.submit(write_and_recall, a, n) for n in range(8) for a in clients]
        for job in jobs:
            job.result()

        bees, goats = clients["bees"][0], clients["goats"][1]
        [memory, *others] = bees.items("/v1/memories", scope="ana")
        assert (memory["occurred_at"], len(others)) == ("2024-03-01T02:00:00Z", 7)
        refused(goats.get(f"/v1/memories/{memory['id']}"), 404)

        with working(second.runtime):
            for content in ("I play the oboe.", "My sister lives in Porto."):
                bees.batch([content], index="background")
                eventually(lambda: bees.stats()["pending_index"] == 0)
        assert bees.recall("musical instrument")[0] == "I play the oboe."
        ok(goats.get("/readyz"))
    assert [record.message for record in caplog.records if record.name.startswith("app")] == []

    with ExitStack() as stack:
        # An open transaction holds its session, so this visits all of them.
        for _ in range(SESSIONS):
            session = stack.enter_context(psycopg.connect(pooled_url))
            assert session.execute(LEFT_IN_SESSION).fetchone() == (0, 0, 0, "", "0", True)
    assert run_sql(pooled_url, "SHOW timezone") == [("Pacific/Auckland",)]
