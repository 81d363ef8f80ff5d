from tests.harness import eventually, ok, refused


def merge(api, scope="visitor", into="ana"):
    return api.post("/v1/scopes/merge", json={"scope": scope, "into": into})


def test_memories_move_with_their_ids_history_usage_and_indexes(service, api):
    api.batch(["I live in Oslo", {"content": "Size: M", "key": "size", "valid_from": "2022-01-01"}])
    sizes = [
        {"content": f"Size: {s}", "key": "size", "valid_from": f"{y}-01-01"}
        for s, y in (("S", 2020), ("L", 2024))
    ]
    nuts, *_ = api.batch(["I am allergic to peanuts.", "I live in Rome", *sizes], "visitor")
    ok(api.post("/v1/feedback", json={"memory_id": nuts["memory"]["id"], "vote": "up"}))

    merged = ok(merge(api))

    assert (merged["moved"], merged["conflicts"]) == (4, 1)
    assert api.items("/v1/audit", trail=merged["trail"])[0]["action"] == "scope_merged"
    moved = api.fetch(nuts["memory"])
    assert (moved["scope"], moved["usage"]["votes"]) == ("ana", 1)
    assert ok(api.get(f"/v1/memories/{moved['id']}/verify"))["valid"]
    assert (
        api.recall("What should I not eat?")[0]
        == api.recall("peanuts", preset="keyword")[0]
        == moved["content"]
    )
    [head] = api.items("/v1/memories", scope="ana", key="size")
    history = api.items(f"/v1/memories/{head['id']}/history")
    assert [m["content"][-1] for m in history] == ["S", "M", "L"]
    assert api.listed(key="size", as_of="2023-01-01") == ["Size: M"]
    assert ok(api.write(moved["content"]))["outcome"] == "reinforced"
    assert [(s["scope"], s["memories"]) for s in api.items("/v1/scopes")] == [("ana", 4)]
    assert "visitor" not in str(service.rows_of(api))

    eventually(lambda: api.stats()["pending_index"] == 0)
    assert ok(api.forget(all=True))["residue"] == 0
    assert [
        rows
        for table, rows in service.rows_of(api).items()
        if table in ("postings", "outlines", "vector_codes")
    ] == [[]] * 3


def test_merging_needs_both_scopes(api):
    api.remember("I keep bees.", "visitor")
    refused(merge(api.new_key("read", "write", "erase", scope="ana")), 403)
    refused(merge(api.new_key("read", "write", "erase", scope="visitor")), 403)
    refused(merge(api, into="visitor"), 422)
    assert ok(merge(api, "nobody"))["moved"] == 0
