import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import exc, text

from tests.harness import ok, refused

ROW = "tenant_id = %s AND scope_id > 0 AND number"


def verify(api):
    check = ok(api.get("/v1/audit/verify?scope=ana"))
    return check["valid"], check["first_bad_row"], check["problem"]


def test_every_change_is_recorded_without_content(api):
    first = api.remember("Rent is 700.", key="rent")
    api.remember("Rent is 700.", key="rent")
    ok(api.edit(first, tags=["flat"]))
    api.remember("Rent is 750.", key="rent")
    ok(api.post("/v1/feedback", json={"memory_id": first["id"], "vote": "up"}))
    api.set_policy("ana", timezone="Europe/Oslo")
    ok(api.erase(first))

    export = api.get("/v1/audit/export?scope=ana").text
    rows = list(map(json.loads, export.splitlines()))
    actions = "created reinforced relabelled created superseded voted policy_changed erased erased"
    assert [row["action"] for row in rows] == actions.split()
    assert rows[::-1] == api.items("/v1/audit", scope="ana")
    assert (rows[2]["fields"], rows[2]["key_id"]) == (["tags"], first["provenance"]["key_id"])
    assert not [
        secret for secret in ("Rent", "flat", *first["receipt"].values()) if secret in export
    ]
    assert len(api.items("/v1/audit", scope="ana", subject_id=first["id"])) == 6
    assert [row["action"] for row in api.items("/v1/audit")] == ["key_created"]


def test_the_same_text_gives_another_digest_each_time(api):
    api.batch([{"content": "Go north.", "type": "message", "occurred_at": "2024-01-01"}] * 2)
    assert len({row["digest"] for row in api.items("/v1/audit", scope="ana")}) == 2


def test_an_export_can_be_checked_as_the_docs_say(api):
    api.batch(["One.", "Two."])
    previous = "0" * 64
    for row in map(json.loads, api.get("/v1/audit/export?scope=ana").text.splitlines()):
        at = row["at"] if "." in row["at"] else row["at"].replace("Z", ".000000Z")
        rest = ("action", "key_id", "subject_id", "related_id", "fields", "digest")
        parts = [previous, row["number"], at, *(row[name] for name in rest)]
        previous = hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()
    assert ok(api.get("/v1/audit/verify?scope=ana"))["head"] == {"length": 2, "hash": previous}


def test_concurrent_writers_leave_one_sound_chain(api):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: api.remember(f"Parcel {n} arrived."), range(12)))
    assert verify(api) == (True, None, None)


@pytest.mark.parametrize(
    ("tampering", "verdict"),
    [
        (f"UPDATE audit SET key_id = NULL WHERE {ROW} = 2", (2, "altered")),
        (f"UPDATE audit SET hash = sha256('x') WHERE {ROW} = 4", (4, "altered")),
        (f"DELETE FROM audit WHERE {ROW} = 1", (1, "removed")),
        (f"DELETE FROM audit WHERE {ROW} >= 3", (3, "removed")),
        ("DELETE FROM audit_heads WHERE tenant_id = %s", (1, "altered")),
    ],
)
def test_verification_names_the_first_bad_row(service, api, tampering, verdict):
    api.batch([f"Parcel {n} arrived." for n in range(4)])
    assert verify(api) == (True, None, None)
    service.sql(tampering, api.tenant_id)
    assert verify(api) == (False, *verdict)


@pytest.mark.parametrize(
    "attempt", ["UPDATE audit SET action = 'x'", "DELETE FROM audit", "TRUNCATE audit"]
)
def test_the_services_role_cannot_alter_the_trail(service, api, attempt):
    with (
        pytest.raises(exc.ProgrammingError, match="permission denied"),
        service.runtime.database.tenant(api.tenant_id) as tx,
    ):
        tx.run(text(attempt))


def test_the_trail_needs_admin(api):
    refused(api.new_key("read").get("/v1/audit/export?scope=ana"), 403)


@pytest.mark.parametrize(
    ("tampering", "matches_receipt"),
    [("content = 'Rent is 1.'", False), ("""evidence = '["forged"]'""", True)],
)
def test_a_memory_is_verified_against_its_receipt_and_the_trail(
    service, api, tampering, matches_receipt
):
    memory = api.remember("Rent is 700.", evidence=[{"ref": "lease.pdf", "sha256": "ab" * 32}])
    receipt = ok(api.edit(memory, subject="rent"))["receipt"]
    path = f"/v1/memories/{memory['id']}/verify"
    assert (ok(api.get(path))["valid"], ok(api.get(path))["receipt"]) == (True, receipt)
    service.sql(f"UPDATE memories SET {tampering} WHERE id = %s", memory["id"])
    check = ok(api.get(path))
    assert (check["valid"], check["matches_receipt"]) == (False, matches_receipt)
