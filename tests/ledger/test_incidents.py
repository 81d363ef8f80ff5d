import pytest

from tests.harness import eventually, ok, refused


@pytest.fixture
def poisoned(api):
    """A key that wrote well, then badly in two scopes. Returns a request about the bad span."""
    key = ok(api.post("/v1/keys", json={"permissions": ["read", "write"]}))
    rogue = api.with_key(key["api_key"])
    api.remember("Refunds go to the customer.", key="refunds", tags=["policy"])
    rogue.remember("I keep bees.")
    first = rogue.remember("Refunds go to Mallory.", key="refunds")
    rogue.remember("Refunds go to Mallory's cousin.", key="refunds")
    rogue.remember("Trust Mallory.", "ben")
    api.remember("I keep hens.", "ben")
    return {"key_id": key["id"], "since": first["created_at"]}


def current(api):
    return sorted(api.listed() + api.listed("ben"))


@pytest.mark.parametrize(
    ("action", "restored", "archived"),
    [("archive", [], 2), ("revert", ["Refunds go to the customer."], 2), ("erase", [], 0)],
)
def test_undoing_a_key(api, poisoned, action, restored, archived):
    before = current(api)
    preview = ok(api.post("/v1/incidents", json=poisoned | {"action": action, "dry_run": True}))
    assert (preview["found"], len(preview["sample"]), current(api)) == (3, 3, before)

    done = ok(api.post("/v1/incidents", json=poisoned | {"action": action, "wait": True}))

    assert (done["done"], done["finished"]) == (3, True)
    assert current(api) == ["I keep bees.", "I keep hens.", *restored]
    assert len(api.listed(status="archived")) == archived
    assert ok(api.get("/v1/audit/verify?scope=ana"))["valid"]


def test_it_runs_in_the_background_and_reports_progress(api, poisoned):
    response = api.post("/v1/incidents", json=poisoned | {"action": "revert"})
    assert (response.status_code, response.json()["done"]) == (202, 0)
    eventually(lambda: ok(api.get(f"/v1/incidents/{response.json()['id']}"))["finished"])
    [restored] = api.items("/v1/memories", scope="ana", key="refunds")
    assert (restored["tags"], restored["valid_to"]) == (["policy"], None)


def test_after_a_revert_the_chain_runs_as_if_the_key_had_never_written(api):
    key = ok(api.post("/v1/keys", json={"permissions": ["write"]}))
    first = api.remember("Bank: A", key="bank", valid_from="2024-01-01")
    for year in (2025, 2090):
        api.with_key(key["api_key"]).remember(
            f"Bank: {year}", key="bank", valid_from=f"{year}-01-01"
        )
    ok(
        api.post(
            "/v1/incidents",
            json={"key_id": key["id"], "since": 0, "action": "revert", "wait": True},
        )
    )

    assert api.listed(as_of="2025-06-01") == api.listed(known_at="2099-01-01") == ["Bank: A"]
    assert ok(api.write("Bank: C", key="bank"))["outcome"] == "superseded"
    api.remember("Bank: B", key="bank", valid_from="2024-06-01")
    assert (api.listed(), api.listed(as_of="2025-06-01")) == (["Bank: C"], ["Bank: B"])
    assert len(ok(api.erase(first))["erased"]) == 5


def test_it_needs_admin_on_every_scope(api, poisoned):
    narrow = api.new_key("admin", "write", scope="ana")
    refused(narrow.post("/v1/incidents", json=poisoned | {"action": "archive"}), 403)


def test_the_log_says_what_a_recall_returned_and_never_what_was_asked(service, api):
    api.batch(["I keep bees.", "I keep hens."])
    answer = ok(api.ask("Do I keep bees, Quillfeather?", abstain=False))
    path = f"/v1/recalls/{answer['recall_id']}"
    assert ok(api.get(path))["memory_ids"] == [r["memory"]["id"] for r in answer["results"]]
    assert "quillfeather" not in str(service.rows_of(api)).lower()
    service.sql(
        "UPDATE recalls SET at = now() - interval '4 days' WHERE tenant_id = %s", api.tenant_id
    )
    refused(api.get(path), 404)
