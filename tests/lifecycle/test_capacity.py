from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import ok, refused


@pytest.fixture
def api(keywords_only):
    api = keywords_only.new_tenant()
    api.set_policy(capacity=3)
    return api


def fact(name, importance=0.5, **fields):
    return {"content": f"About {name}.", "importance": importance, **fields}


def names(api):
    return sorted(content[6:-1] for content in api.listed())


def test_a_write_at_the_limit_archives_the_weakest_and_says_so(api):
    weak = api.batch([fact("a", 0.9), fact("b", 0.1), fact("c")])[1]["memory"]
    assert ok(api.write(**fact("d", 0)))["archived"] == [weak["id"]]
    assert names(api) == ["a", "c", "d"]
    assert api.fetch(weak)["archive_reason"] == "capacity"
    assert api.items("/v1/audit", scope="ana")[0]["fields"] == ["capacity"]


def test_a_batch_makes_room_once_among_old_and_new(api):
    api.batch([fact("a", 0.9), fact("b", 0.1)])
    items = [{"scope": "ana"} | fact(*pair) for pair in (("c", 0.2), ("d", 0.8), ("e", 0.0))]
    answer = ok(api.post("/v1/memories/batch", json={"memories": items}))
    assert (names(api), len(answer["archived"])) == (["a", "d", "e"], 2)
    assert answer["results"][0]["memory"]["status"] == "archived"


def test_what_is_protected_gives_way_last(api):
    api.batch([fact("a", 0, status="verified"), fact("b", 0, pinned=True), fact("c", 1)])
    api.remember(**fact("d", 1))
    assert names(api) == ["a", "b", "d"]


def test_a_scope_full_of_pins_refuses_what_would_add_to_it(api):
    archived = api.remember(**fact("z", status="archived"))
    results = api.batch([fact(name, pinned=True, key=name) for name in "abcd"])
    assert [result["outcome"] for result in results] == ["created"] * 3 + ["rejected"]
    assert "pinned" in refused(api.write(**fact("e")), 409)
    assert "pinned" in refused(api.edit(archived, status="draft"), 409)
    assert ok(api.write(**fact("f", key="a")))["outcome"] == "superseded"


def test_it_holds_under_concurrent_writes(api):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: ok(api.write(**fact(f"n{n}"))), range(40)))
    assert (api.stats()["memories"], api.stats()["archived"]) == (3, 37)
    assert len({id for result in results for id in result["archived"]}) == 37


def test_it_holds_when_memories_are_restored_or_moved_in(api):
    first = api.batch([fact("a", 0), fact("b"), fact("c"), fact("d")])[0]["memory"]
    ok(api.edit(first, status="draft"))
    assert names(api) == ["a", "c", "d"]
    api.batch([fact("x", 1), fact("y", 1)], "guest")
    ok(api.post("/v1/scopes/merge", json={"scope": "guest", "into": "ana"}))
    assert names(api) == ["d", "x", "y"]


def test_the_evict_pass_meets_a_lowered_capacity(api):
    api.batch([fact("a", 0.2), fact("b", 0.9), fact("c", 0.1)])
    api.set_policy(capacity=1)
    assert api.maintain("evict", dry_run=True)["evict"]["archived"] == 2
    assert api.maintain("evict")["evict"]["archived"] == 2
    assert names(api) == ["b"]


def test_a_writer_cannot_push_out_verified_rules(api):
    api.batch([fact(name, type="procedure", status="verified") for name in "abc"])
    assert "rules" in refused(api.new_key("write").write(**fact("d", pinned=True)), 409)
