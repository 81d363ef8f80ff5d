from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.harness import eventually, ok, refused


def test_each_item_sees_the_earlier_ones(api):
    results = api.batch(
        [
            {"content": "I live in Lyon.", "key": "home"},
            "I play the oboe.",
            {"content": "I play the oboe.", "tags": ["woodwind"]},
            {"content": "I live in Ghent.", "key": "home"},
            {"content": "I play the oboe.", "scope": "ben"},
        ]
    )
    outcomes = [result["outcome"] for result in results]
    assert outcomes == ["created", "created", "reinforced", "superseded", "created"]
    assert api.listed() == ["I live in Ghent.", "I play the oboe."]
    assert api.recall("woodwind")[0] == "I play the oboe."
    assert api.listed("ben") == ["I play the oboe."]


def test_a_bad_item_is_rejected_alone(api):
    body = """{"memories": [
        {"scope": "ana", "content": "The first good one."},
        {"scope": "ana", "content": "nul \\u0000 inside"},
        {"scope": "ana", "content": "fine", "metadata": {"a": "\\u0000"}},
        {"scope": "ana", "content": "half \\ud800 a pair"},
        {"scope": "ana", "content": "fine", "importance": NaN},
        {"scope": "ana", "content": "fine", "colour": "red"},
        {"scope": "ana", "content": "LONG"},
        {"scope": "ana", "content": "fine", "supersedes": "UNKNOWN"},
        7,
        {"scope": "ana", "content": "The last good one."}
    ]}"""
    body = body.replace("LONG", "x" * 70_000).replace("UNKNOWN", str(uuid4()))
    first, *bad, last = ok(api.post("/v1/memories/batch", content=body))["results"]
    assert {result["outcome"] for result in bad} == {"rejected"}
    fields = "content metadata content importance colour content supersedes memories"
    assert [result["reason"].partition(":")[0] for result in bad] == fields.split()
    assert api.listed() == [last["memory"]["content"], first["memory"]["content"]]


def test_a_forbidden_scope_refuses_the_whole_batch(api):
    items = [{"scope": scope, "content": "I row on Sundays."} for scope in ("ana", "ben")]
    narrow = api.new_key("write", scope="ana")
    assert "'ben'" in refused(narrow.post("/v1/memories/batch", json={"memories": items}), 403)
    assert api.listed() == []


def test_batches_that_cross_scopes_in_opposite_orders_both_finish(api):
    def write(n):
        scopes = ["ana", "ben", "cy"][:: (-1) ** n]
        return api.batch([{"scope": s, "content": f"Note {n}"} for s in scopes], index="background")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(12)))
    assert [api.stats(scope)["memories"] for scope in ("ana", "ben", "cy")] == [12, 12, 12]


def test_background_writes_get_their_vectors_later(api):
    notes = [f"Invoice {n} was filed." for n in range(150)]
    api.batch([*notes, "I am allergic to peanuts."], index="background")
    assert api.recall("peanuts")[0] == "I am allergic to peanuts."
    eventually(lambda: api.stats()["pending_index"] == 0)
    assert api.recall("What food makes me ill?")[0] == "I am allergic to peanuts."
