"""Erasure as an operator would check it: in a dump, in the logs, and after a restore."""

import json
import subprocess

from psycopg.conninfo import make_conninfo

from app.embedded.programs import ensure_programs
from app.embedded.server import running_url
from app.settings import Settings
from loadtests.service import serving
from tests.harness import Api, eventually, ok, run_sql, running


def program(name, *arguments, **options):
    path = ensure_programs(Settings(_env_file=None).cache_dir) / name
    return subprocess.run([path, *arguments], check=True, capture_output=True, **options).stdout


def test_an_erased_word_is_in_no_dump_and_no_log(tmp_path, capfd):
    word, stem = "Quillfeathering", "quillfeather"
    with (
        serving(tmp_path) as service,
        Api(service.url, (tmp_path / "api_key").read_text().strip()) as api,
    ):

        def traces():
            dump = program("pg_dump", running_url(tmp_path)).decode().lower()
            return dump.count(stem) + dump.count(stem.encode().hex())

        api.remember("My hobby is chess.")
        body = {
            "scope": "ana",
            "content": f"My hobby is {word}.",
            "key": word,
            "tags": [word],
            "metadata": {word: word},
        }
        first = ok(api.post("/v1/memories", json=body, headers={"Idempotency-Key": word}))["memory"]
        ok(api.edit(first, content=f"My hobby is {word} at dawn."))
        api.batch(
            [{"content": f"{word}!", "supersedes": first["id"]}, {word: 1}], index="background"
        )
        ok(api.get(f"/v1/recalls/{ok(api.ask(word))['recall_id']}"))
        api.listed(key=word)
        eventually(lambda: api.stats()["pending_index"] == 0)
        assert traces() > 0

        assert ok(api.erase(first))["residue"] == 0

        assert traces() == 0
        printed = service.welcome
    logs = printed + "".join(capfd.readouterr()) + (tmp_path / "postgres.log").read_text()
    assert stem not in logs.lower()


def test_tombstones_carry_erasures_over_to_a_restored_backup(
    shell, tmp_path, own_database, monkeypatch
):
    restored = make_conninfo(own_database, dbname=f"restored_{tmp_path.stat().st_ino}")
    with running(own_database, worker=False, embedding_model="none") as service:
        api, leaving = service.new_tenant(), service.new_tenant()
        doomed, _ = (r["memory"] for r in api.batch(["I keep wasps.", "I keep bees."]))
        api.remember("I keep hens.", "ben")
        leaving.remember("I keep goats.")
        backup = program("pg_dump", own_database)
        ok(api.erase(doomed))
        ok(api.forget("ben", all=True))
        ok(service.operator.delete(f"/v1/tenants/{leaving.tenant_id}"))
        own = list(map(json.loads, api.get("/v1/tombstones").text.splitlines()))
    monkeypatch.setenv("RECOLLECT_DATABASE_URL", own_database)
    shell("tombstones", "export", "stones")
    stones = tmp_path / "stones"
    assert "keep" not in stones.read_text()

    run_sql(own_database, f"CREATE DATABASE restored_{tmp_path.stat().st_ino}")
    program("psql", "--set=ON_ERROR_STOP=1", restored, input=backup)
    with running(restored, worker=False, embedding_model="none") as service:
        api = service.operator.with_key(api.key)
        assert len(api.listed()) == 2
        assert ok(api.post("/v1/tombstones/replay", json={"tombstones": own})) == {"erased": 2}

    stones.write_text(stones.read_text() + "\n", encoding="utf-16", newline="\r\n")
    monkeypatch.setenv("RECOLLECT_DATABASE_URL", restored)
    replay = shell("tombstones", "replay", "stones")
    assert replay.stdout == "Replayed 6 tombstones, and erased 1 memories.\n"
    assert run_sql(restored, "SELECT content FROM memories") == [("I keep bees.",)]
    assert run_sql(restored, "SELECT name FROM scopes WHERE name IS NOT NULL") == [("ana",)]

    stones.write_text("\n{}\n")
    assert "line 2: tenant_id" in shell("tombstones", "replay", "stones", code=1).stderr
