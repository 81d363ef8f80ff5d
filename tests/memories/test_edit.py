import pytest

from tests.harness import ok, refused
from tests.samples import EVERY_FIELD


def test_omitted_fields_stay_null_clears_and_metadata_is_replaced(api):
    memory = api.remember(
        "The van is blue.", title="Van", tags=["car"], metadata={"a": 1}, domain="x"
    )
    edited = ok(api.edit(memory, title=None, tags=None, metadata={"scope": "bob"}, pinned=True))
    expected = {"title": None, "tags": [], "metadata": {"scope": "bob"}, "pinned": True}
    assert api.fetch(memory) == edited == memory | expected | {"revision": 2}
    assert api.listed("bob") == []


def test_every_attribute_can_be_set_and_cleared(api):
    memory = api.remember(EVERY_FIELD["content"])
    fields = {k: v for k, v in EVERY_FIELD.items() if k not in ("namespace", "key")}
    assert fields.items() <= ok(api.edit(memory, **fields)).items()
    cleared = ok(api.edit(memory, **dict.fromkeys(fields.keys() - {"scope", "content"})))
    assert cleared == memory | {"revision": 3}


def test_new_content_makes_a_draft_successor(api):
    old = ok(api.post("/v1/memories", json=EVERY_FIELD))["memory"]
    new = ok(api.edit(old, content="We keep invoices in SQLite."))

    assert (new["chain_id"], new["supersedes"]) == (old["chain_id"], old["id"])
    assert (new["status"], new["abstract"], new["facts"]) == ("draft", None, [])
    for name in ("metadata", "tags", "key", "namespace", "importance", "evidence", "occurred_at"):
        assert new[name] == old[name]
    old = api.fetch(old)
    assert (old["superseded_by"], old["valid_to"]) == (new["id"], new["valid_from"])
    assert api.recall("invoices") == ["We keep invoices in SQLite."]
    assert new["id"] in refused(api.edit(old, pinned=False), 409)


@pytest.mark.parametrize(
    "change", [{"scope": "ben"}, {"namespace": "x"}, {"key": "x"}, {"content": None}]
)
def test_identity_cannot_change(api, change):
    memory = api.remember("The van is blue.")
    assert refused(api.edit(memory, **change), 422).startswith(*change)
    assert api.fetch(memory) == memory


def test_a_stale_if_match_is_refused(api):
    memory = api.remember("The van is blue.")
    condition = {"If-Match": api.get(f"/v1/memories/{memory['id']}").headers["etag"]}
    ok(api.edit(memory, condition, title="First"))
    refused(api.edit(memory, condition, title="Second"), 412)
    refused(api.edit(memory, {"If-Match": "nonsense"}, title="Second"), 412)
    refused(api.erase(memory, headers=condition), 412)
    assert api.fetch(memory)["title"] == "First"


def test_search_follows_labels_and_status(api):
    api.remember("Lunch is at noon.")
    memory = api.remember("The meeting moved.", tags=["qzx17"])
    assert api.recall("qzx17")[0] == "The meeting moved."
    ok(api.edit(memory, tags=["wvy42"]))
    assert api.recall("wvy42")[0] == "The meeting moved."
    ok(api.edit(memory, status="archived"))
    assert "The meeting moved." not in api.recall("meeting")
    ok(api.edit(memory, status="draft"))
    assert api.recall("meeting")[0] == "The meeting moved."


def test_moving_the_start_of_a_version_moves_the_end_of_the_one_before(api):
    old = api.remember("Rent is 700.", key="rent", valid_from="2023-01-01")
    new = api.remember("Rent is 750.", key="rent", valid_from="2024-01-01")
    ok(api.edit(new, valid_from="2023-07-01"))
    assert api.fetch(old)["valid_to"] == "2023-07-01T00:00:00Z"
    assert "valid_from" in refused(api.edit(new, valid_from="2022-01-01"), 422)
