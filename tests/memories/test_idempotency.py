from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from app.services.operations.sweep import sweep
from tests.harness import ok, refused

ONCE = {"Idempotency-Key": "attempt-1"}
TURN = {"scope": "ana", "content": "See you at the quarry.", "type": "message"}


def send(api, body=TURN):
    return api.post("/v1/memories", json=body, headers=ONCE)


def test_a_repeat_returns_the_first_result(api):
    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(lambda _: send(api), range(4)))
    assert len({(r.status_code, r.json()["memory"]["id"]) for r in responses}) == 1
    assert ok(send(api, dict(reversed(TURN.items()))))["outcome"] == "created"
    assert api.stats()["memories"] == 1


def test_the_same_key_with_another_body_is_a_conflict(api):
    ok(send(api))
    assert "Idempotency-Key" in refused(send(api, TURN | {"content": "Other."}), 409)


def test_a_refused_write_does_not_use_up_its_key(api):
    refused(send(api, TURN | {"supersedes": "1c0ffee0-0000-4000-8000-000000000000"}), 404)
    ok(send(api))


def test_a_repeat_after_erasure_brings_nothing_back(service, api):
    memory, edit = ok(send(api))["memory"], {"Idempotency-Key": "edit"}
    ok(api.edit(memory, edit, content="See you at the old quarry."))
    ok(api.erase(memory))
    refused(send(api), 410)
    refused(api.edit(memory, edit, content="See you at the old quarry."), 410)
    assert "quarry" not in str(service.rows_of(api))


def test_every_kind_of_write_can_be_repeated(service, api):
    memory, doomed = api.remember("The van is blue."), api.remember("The van is old.")
    key = ok(api.post("/v1/keys", json={"permissions": ["read"]}))
    incident = {"since": 0, "action": "archive", "wait": True}
    stone = {"tenant_id": api.tenant_id, "kind": "memory", "erased_at": 0}
    writes = [
        (service.operator, "POST", "/v1/tenants", {"name": api.tenant_id}),
        (api, "POST", "/v1/keys", {"permissions": ["read"]}),
        (api, "DELETE", f"/v1/keys/{key['id']}", None),
        (api, "PATCH", "/v1/policy", {"timezone": "Asia/Tokyo"}),
        (api, "POST", "/v1/memories/batch", {"memories": [TURN, {}]}),
        (api, "PATCH", f"/v1/memories/{memory['id']}", {"content": "The van is red."}),
        (api, "POST", "/v1/feedback", {"memory_id": doomed["id"], "vote": "up"}),
        (api, "DELETE", f"/v1/memories/{doomed['id']}", None),
        (api, "POST", "/v1/incidents", incident | {"key_id": key["id"]}),
        (api, "POST", "/v1/tombstones/replay", {"tombstones": [stone | {"id": memory["id"]}]}),
        (api, "POST", "/v1/scopes/merge", {"scope": "ana", "into": "ben"}),
        (api, "POST", "/v1/forget", {"scope": "ben", "all": True}),
    ]
    for client, method, path, body in writes:
        headers = {"Idempotency-Key": f"{api.tenant_id} {path}"}
        first = ok(client.request(method, path, json=body, headers=headers))
        trail = service.rows_of(api)["audit"]
        assert ok(client.request(method, path, json=body, headers=headers)) == first
        assert service.rows_of(api)["audit"] == trail


def test_records_last_a_day(lone_service):
    service, api = lone_service, lone_service.new_tenant()

    def age():
        query = "UPDATE idempotency_records SET created_at = now() - interval '25 hours'"
        service.sql(f"{query} WHERE tenant_id = %s", api.tenant_id)

    first = ok(send(api))["memory"]
    age()
    assert ok(send(api))["memory"]["id"] != first["id"]
    sweep(service.runtime, datetime.now(UTC))
    assert len(service.rows_of(api)["idempotency_records"]) == 1
    age()
    sweep(service.runtime, datetime.now(UTC))
    assert service.rows_of(api)["idempotency_records"] == []
