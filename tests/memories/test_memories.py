import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from app.domain.draft import Draft
from tests.harness import eventually, ok, refused
from tests.samples import EVERY_FIELD


def test_every_field_comes_back(api):
    come_back_otherwise = {"supersedes", "image", "audio", "entities", "relations"}
    assert set(EVERY_FIELD) == set(Draft.model_fields) - come_back_otherwise
    response = api.post("/v1/memories", json=EVERY_FIELD)
    assert response.status_code == 201
    result = response.json()
    assert (result["outcome"], result["reason"], result["conflicts"]) == ("created", None, [])
    for memory in (result["memory"], api.fetch(result["memory"])):
        assert {name: memory[name] for name in EVERY_FIELD} == EVERY_FIELD


def test_defaults(api):
    memory = api.remember("The boiler was serviced.")
    assert (memory["type"], memory["status"], memory["confidence"]) == ("fact", "draft", None)
    assert (memory["tags"], memory["metadata"], memory["pinned"]) == ([], {}, False)
    assert memory["occurred_at"] == memory["valid_from"] == memory["created_at"]
    assert (memory["valid_to"], memory["superseded_by"]) == (None, None)
    assert (memory["tier"], memory["strength"]) == ("working", 1)
    assert not {"seq", "scope_id", "newer"} & set(memory)


def test_importance_is_scored_when_absent(api):
    grave = api.remember("Never give Tom penicillin: he is allergic.")
    slight = api.remember("the sofa is quite soft")
    assert 0 < slight["importance"] < grave["importance"] <= 1


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("2024-03-01T02:00:00Z", "2024-03-01T02:00:00Z"),
        ("2024-03-01T02:00:00", "2024-03-01T02:00:00Z"),
        ("2024-03-01T07:30:00+05:30", "2024-03-01T02:00:00Z"),
        ("2024-03-01T07:30:00 05:30", "2024-03-01T02:00:00Z"),
        ("1709258400", "2024-03-01T02:00:00Z"),
        ("2024-03-01", "2024-03-01T00:00:00Z"),
        (1709258400, "2024-03-01T02:00:00Z"),
        (1709258400.25, "2024-03-01T02:00:00.250000Z"),
        ("0001-01-01", "0001-01-01T00:00:00Z"),
        ("9999-12-31T23:59:59Z", "9999-12-31T23:59:59Z"),
    ],
)
def test_times_come_back_in_utc(api, given, stored):
    assert api.remember("The ferry left.", occurred_at=given)["occurred_at"] == stored
    assert api.recall("ferry") == ["The ferry left."]


def test_the_receipt_can_be_recomputed(api):
    memory = api.remember("Café  opens at NINE", subject="hours", occurred_at="2024-03-01")
    canonical = (
        '{"content":"Café  opens at NINE","occurred_at":"2024-03-01T00:00:00.000000Z",'
        '"subject":"hours","type":"fact"}'
    )
    assert memory["receipt"] == {
        "sha256": hashlib.sha256(canonical.encode()).hexdigest(),
        "content_sha256": hashlib.sha256("café opens at nine".encode()).hexdigest(),
    }


def test_a_scope_is_matched_exactly_after_nfc(api):
    api.remember("The kiln is electric.", scope="Zoe\u0308")
    assert api.listed("Zoë") == ["The kiln is electric."]
    assert api.listed("zoë") == api.listed("Zoë ") == api.listed("Zo%") == []


@pytest.mark.parametrize(
    "content",
    ["a" * 4000, "[SEP] <|endoftext|> [CLS]", "'); DROP TABLE memories; -- %s :x {0}", "?!", "🙂"],
)
def test_odd_content_is_only_text(api, content):
    assert api.remember(content, gate=False)["content"] == content
    assert api.recall(content) == [content]


def test_a_turn_of_invisible_characters_keeps_its_place_in_a_transcript(api):
    assert api.remember("\u200b", type="message", session_id="s")["content"] == "\u200b"


def test_lists_page_newest_first(api):
    api.batch([f"Parcel {n} arrived." for n in range(5)])
    seen, params = [], {"scope": "ana", "limit": 2}
    for expected_size in (2, 2, 1):
        page = ok(api.get("/v1/memories", params=params))
        assert len(page["items"]) == expected_size
        seen += [memory["content"] for memory in page["items"]]
        params["cursor"] = page["next_cursor"]
        api.remember(f"A later note, number {len(seen)}.")
    assert seen == [f"Parcel {n} arrived." for n in (4, 3, 2, 1, 0)]
    assert page["next_cursor"] is None


def test_only_current_memories_are_listed_recalled_and_counted(api):
    api.remember("The gate code is 1111.", key="code")
    api.remember("The gate code is 2222.", key="code")
    expired = api.remember("The gate code for guests is 3333.", expires_at="2020-01-01")
    api.remember("The gate code in winter is 4444.", status="archived")

    assert api.listed() == api.recall("gate code") == ["The gate code is 2222."]
    assert api.recall("gate code", now="2019-01-01") == ["The gate code is 2222."]
    assert api.listed(status="archived") == ["The gate code in winter is 4444."]
    assert api.fetch(expired)["content"] == expired["content"]
    counts = {"memories": 1, "superseded": 1, "archived": 1, "expired": 1, "pending_index": 0}
    eventually(lambda: counts.items() <= api.stats().items())
    assert [(s["scope"], s["memories"]) for s in ok(api.get("/v1/scopes"))["items"]] == [("ana", 1)]


def test_unknown_scopes_are_empty_and_unknown_ids_are_not_found(api):
    assert api.listed("nobody") == api.recall("anything", "nobody") == []
    assert api.stats("nobody")["memories"] == 0
    refused(api.get(f"/v1/memories/{uuid4()}"), 404)


def test_a_repeat_reinforces_and_merges_labels(api):
    first = api.remember("I take the 8:05 train.", tags=["travel"], expires_at="2999-01-01")
    response = api.write("i take  the 8:05 TRAIN.", tags=["commute"])
    assert (response.status_code, response.json()["outcome"]) == (200, "reinforced")
    memory = response.json()["memory"]
    assert (memory["id"], memory["content"]) == (first["id"], first["content"])
    assert (memory["tags"], memory["expires_at"]) == (["travel", "commute"], None)
    assert memory["usage"]["reinforcements"] == 1


def test_identical_writes_at_one_moment_make_one_memory(api):
    with ThreadPoolExecutor(4) as pool:
        outcomes = pool.map(lambda _: ok(api.write("I keep bees."))["outcome"], range(4))
    assert sorted(outcomes) == ["created", "reinforced", "reinforced", "reinforced"]
    assert api.listed() == ["I keep bees."]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"content": "The limit is 5"}, {"content": "The limit is 9"}),
        ({"content": "The offset is -5"}, {"content": "The offset is 5"}),
        ({"content": "I write C"}, {"content": "I write C++"}),
        ({"metadata": {"order": 1}}, {"metadata": {"order": 2}}),
        ({"namespace": "a"}, {"namespace": "b"}),
        ({"speaker": "Ana"}, {"speaker": "Ben"}),
        ({"occurred_at": "2024-01-01"}, {"occurred_at": "2024-02-01"}),
        ({"type": "message", "session_id": "s"}, {"type": "message", "session_id": "s"}),
        ({"status": "archived"}, {}),
        ({"expires_at": "2020-01-01"}, {}),
    ],
    ids=json.dumps,
)
def test_these_are_not_repeats(api, first, second):
    results = api.batch([{"content": "Refund approved"} | fields for fields in (first, second)])
    assert [result["outcome"] for result in results] == ["created", "created"]
