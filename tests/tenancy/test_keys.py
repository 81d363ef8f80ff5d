import httpx
import pytest

from tests.harness import eventually, ok, refused

ALL = ["read", "write", "erase", "admin"]


def test_the_operator_manages_tenants_and_reads_no_memories(service, api):
    newest = ok(service.operator.get("/v1/tenants", params={"limit": 1}))
    assert [tenant["id"] for tenant in newest["items"]] == [api.tenant_id]
    refused(service.operator.ask("anything"), 403)
    refused(api.post("/v1/tenants", json={"name": "mine"}), 403)
    refused(api.with_key("guess").get("/v1/tenants"), 401)


def test_a_key_can_ask_what_it_is(api):
    made = ok(api.post("/v1/keys", json={"permissions": ["write"], "scope": "ana"}))
    assert ok(api.with_key(made.pop("api_key")).get("/v1/keys/current")) == made


def test_bad_keys_are_refused_before_the_body_is_read(service, api):
    other = service.new_tenant()
    transplanted = api.key.replace(api.key.split("_")[1], other.key.split("_")[1])
    for key in ("nonsense", api.key[:-1] + "x", transplanted):
        refused(api.with_key(key).post("/v1/memories", content="{"), 401)
    response = httpx.get(f"{service.url}/v1/scopes")
    assert "Authorization: Bearer" in refused(response, 401)
    assert response.headers["www-authenticate"] == "Bearer"


def test_only_a_hash_of_a_key_is_stored(service, api):
    secret = api.key.rpartition("_")[2]
    assert secret not in str(service.rows_of(api)) + api.get("/v1/keys").text


@pytest.mark.parametrize("lacking", ALL)
def test_each_permission_guards_its_actions(api, lacking):
    memory = api.remember("I keep bees.")
    key = api.new_key(*(permission for permission in ALL if permission != lacking))
    attempts = {
        "read": [key.ask("bees"), key.get("/v1/scopes"), key.get(f"/v1/memories/{memory['id']}")],
        "write": [key.write("I keep hens."), key.edit(memory, pinned=True)],
        "admin": [key.get("/v1/keys"), key.patch("/v1/policy", json={})],
        "erase": [key.erase(memory)],
    }
    for response in attempts.pop(lacking):
        assert f"`{lacking}`" in refused(response, 403)
    assert all(responses[0].is_success for responses in attempts.values())


def test_grants_give_each_scope_its_own_permissions(api):
    for scope in ("user:ana", "user:ben", "team_a/handbook", "teamXa/secrets"):
        api.remember(f"A note in {scope}.", scope)
    agent = api.new_key(
        grants=[
            {"scope": "user:ana", "permissions": ["read", "write"]},
            {"scope_prefix": "team_a/", "permissions": ["read"]},
        ]
    )
    readable = ["team_a/handbook", "user:ana"]
    assert [scope["scope"] for scope in ok(agent.get("/v1/scopes"))["items"]] == readable
    assert len(agent.recall("note", readable)) == 2
    ok(agent.write("Mine.", "user:ana"))
    refused(agent.write("Not mine.", "team_a/handbook"), 403)
    refused(agent.ask("note", ["user:ana", "user:ben"]), 403)


def test_a_key_that_only_writes_learns_nothing_from_a_repeat(api):
    api.remember("I keep bees.", title="A private title")
    assert "private" not in api.new_key("write").write("I keep bees.").text


@pytest.mark.parametrize(
    ("wanted", "status"),
    [
        ({"permissions": ["read"], "scope": "team/a"}, 201),
        ({"grants": [{"permissions": ["read"], "scope_prefix": "team/a/"}]}, 201),
        ({"permissions": ["read"]}, 403),
        ({"permissions": ["read"], "scope": "other"}, 403),
        ({"permissions": ["write"], "scope": "team/a"}, 403),
        ({"grants": [{"permissions": ["read"], "scope_prefix": "team"}]}, 403),
        ({"permissions": ["read"], "scope": "team/a", "expires_in": 7200}, 403),
    ],
)
def test_a_key_never_makes_a_wider_or_longer_lived_one(api, wanted, status):
    grant = {"permissions": ["read", "admin"], "scope_prefix": "team/"}
    parent = ok(api.post("/v1/keys", json={"grants": [grant], "expires_in": 3600}))
    response = api.with_key(parent["api_key"]).post("/v1/keys", json=wanted)
    assert response.status_code == status
    assert status == 403 or response.json()["expires_at"] == parent["expires_at"]


def test_a_revoked_key_stops_at_once(api):
    created = ok(api.post("/v1/keys", json={"permissions": ["read"], "name": "laptop"}))
    key = api.with_key(created["api_key"])
    ok(key.get("/v1/scopes"))
    assert api.delete(f"/v1/keys/{created['id']}").status_code == 204
    assert "revoked" in refused(key.get("/v1/scopes"), 401)
    page = ok(api.get("/v1/keys", params={"limit": 1}))
    assert (page["items"][0]["name"], bool(page["items"][0]["revoked_at"])) == ("laptop", True)
    assert len(ok(api.get("/v1/keys", params={"cursor": page["next_cursor"]}))["items"]) == 1


def test_a_key_cannot_cut_anothers_life_short_by_rotating_it(api):
    lasting = ok(api.post("/v1/keys", json={"permissions": ["read"]}))
    path = f"/v1/keys/{lasting['id']}/rotate"
    brief = api.new_key("read", "admin", expires_in=3600)
    assert "outlasts" in refused(brief.post(path, json={}), 409)
    assert ok(api.post(path, json={}))["expires_at"] is None


def test_a_key_expires(api):
    key = api.new_key("read", expires_in=0.3)
    eventually(lambda: key.get("/v1/scopes").is_error)
    assert "expired" in refused(key.get("/v1/scopes"), 401)


def test_a_scope_overrides_the_tenants_policy(api):
    def timezone(**params):
        return ok(api.get("/v1/policy", params=params))["timezone"]

    assert timezone() == "UTC"
    ok(api.patch("/v1/policy", json={"timezone": "Europe/Oslo"}))
    ok(api.patch("/v1/policy?scope=ana", json={"timezone": "Asia/Tokyo"}))
    assert (timezone(scope="ana"), timezone(scope="ben")) == ("Asia/Tokyo", "Europe/Oslo")
    ok(api.patch("/v1/policy?scope=ana", json={"timezone": None}))
    assert timezone(scope="ana") == "Europe/Oslo"
    refused(api.patch("/v1/policy", json={"timezone": "../../etc/passwd"}), 422)
