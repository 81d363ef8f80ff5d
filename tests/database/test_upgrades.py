"""A rolling upgrade, in which this release is the old one and the next is made up."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import Column, Table, Uuid

from app.domain.errors import SetupError
from app.repository.database import schema
from app.repository.database.tables import metadata
from tests.database import cluster
from tests.harness import eventually, ok, run_sql, running

LATER = '''
from alembic import op

revision = "later"
down_revision = "{head}"


def upgrade():
    op.execute("ALTER TABLE memories ADD mood text, ADD stars integer NOT NULL DEFAULT 0")
    op.execute("ALTER TABLE scopes ADD colour text")
    op.execute("ALTER TABLE tenants ADD plan text")
    op.execute(
        """CREATE TABLE stickers (
            tenant_id uuid NOT NULL,
            scope_id bigint NOT NULL,
            seq integer NOT NULL,
            PRIMARY KEY (tenant_id, scope_id, seq),
            FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE DEFERRABLE
        )"""
    )
    op.execute("ALTER TABLE stickers ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
    op.execute(
        "CREATE POLICY own_tenant ON stickers "
        "USING (tenant_id = NULLIF(current_setting('recollect.tenant_id', true), '')::uuid)"
    )
'''
REVISION = "SELECT version_num FROM alembic_version"


@pytest.fixture
def next_release(tmp_path):
    """Inside its block, this process has one more migration and one more table."""
    folder = shutil.copytree(Path(__file__).parents[2] / "migrations", tmp_path / "migrations")
    head = ScriptDirectory(str(folder)).get_current_head()
    (folder / "versions/later.py").write_text(LATER.format(head=head))

    @contextmanager
    def installed():
        stickers = Table("stickers", metadata, Column("tenant_id", Uuid))
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(schema, "_PACKAGE", tmp_path)
                yield
        finally:
            metadata.remove(stickers)

    return installed


def serves(api, content):
    ok(api.get("/readyz"))
    memory = api.remember(content)
    assert content in api.recall(content)
    return memory


def test_the_old_release_serves_and_restarts_on_a_newer_schema(empty_database, next_release):
    with running(empty_database, embedding_model="none") as old:
        api = old.new_tenant()
        # Often enough for the driver to prepare its statements.
        for n in range(7):
            serves(api, f"Hive {n} is thriving.")
        with next_release(), ThreadPoolExecutor(3) as replicas:
            list(replicas.map(lambda _: schema.prepare(empty_database, None), range(3)))
        memory = serves(api, "I keep goats.")
        old.sql("INSERT INTO stickers SELECT tenant_id, scope_id, seq FROM memories")
        ok(api.erase(memory))
        assert old.sql("SELECT count(*) FROM stickers") == [(7,)]

    with running(empty_database, embedding_model="none") as restarted:
        serves(restarted.operator.with_key(api.key), "I keep ducks.")
    assert run_sql(empty_database, REVISION) == [("later",)]
    if cluster.workers(empty_database):
        groups = "SELECT count(DISTINCT colocationid), count(*) FROM pg_dist_partition"
        assert run_sql(empty_database, groups) == [(1, len(metadata.tables) + 1)]


def test_a_migration_gives_way_to_traffic(empty_database, next_release, monkeypatch, caplog):
    with running(empty_database, worker=False, embedding_model="none") as old:
        api = old.new_tenant()
        before = old.sql(REVISION)
        with (
            next_release(),
            ThreadPoolExecutor(1) as pool,
            psycopg.connect(empty_database) as backup,
        ):
            backup.execute("LOCK memories IN ACCESS SHARE MODE")
            monkeypatch.setattr(schema, "_PAUSE_SECONDS", ())
            with pytest.raises(SetupError, match="could not lock a table"):
                schema.prepare(empty_database, None)

            monkeypatch.setattr(schema, "_PAUSE_SECONDS", (0.5,) * 100)
            migrating = pool.submit(schema.prepare, empty_database, None)
            eventually(lambda: "Trying again" in caplog.text)
            serves(api, "I keep bees.")
            assert old.sql(REVISION) == before
            backup.rollback()
            migrating.result()
        assert old.sql(REVISION) == [("later",)]


def test_a_restart_needs_no_lock_that_traffic_holds(empty_database, monkeypatch):
    schema.prepare(empty_database, None)
    monkeypatch.setattr(schema, "_PAUSE_SECONDS", ())
    with psycopg.connect(empty_database) as writer:
        writer.execute(f"LOCK {', '.join(metadata.tables)} IN ROW EXCLUSIVE MODE")
        schema.prepare(empty_database, None)
