import pytest

from tests.harness import ok, refused


@pytest.fixture
def moved(api):
    paris = api.remember("I live in Paris")
    result = ok(api.write("I moved to Berlin"))
    [conflict] = api.items("/v1/conflicts", scope="ana")
    assert result["conflicts"] == [paris["id"]]
    return paris, result["memory"], conflict


def resolve(api, conflict, resolution, **fields):
    body = {"resolution": resolution, **fields}
    return api.post(f"/v1/conflicts/{conflict['id']}/resolve", json=body)


def test_both_stay_current_and_the_later_claim_ranks_first(api, moved):
    paris, berlin, conflict = moved
    results = ok(api.ask("where do I live?"))["results"]
    shown = [(result["memory"]["id"], result["conflicts_with"]) for result in results]
    assert shown == [(berlin["id"], [paris["id"]]), (paris["id"], [berlin["id"]])]
    assert results[0]["score"] > results[1]["score"]
    assert (conflict["earlier"]["id"], conflict["later"]["id"]) == (paris["id"], berlin["id"])
    assert "“I live in Paris” and “I moved to Berlin”" in conflict["question"]
    assert ok(api.ask("where do I live?", single_answer=True))["abstained"] == "ambiguous"


def test_the_later_claim_is_brought_in_unless_a_filter_bars_it(api, moved):
    assert api.recall("Paris", preset="keyword", limit=1) == ["I moved to Berlin"]
    assert api.recall("Paris", filters={"id": moved[0]["id"]}) == ["I live in Paris"]


def test_later_means_valid_from_and_not_arrival(api):
    api.remember("I live in Oslo", valid_from="2024-01-01")
    api.remember("I live in Rome", valid_from="2020-01-01")
    assert api.recall("Do I live in Rome?")[0] == "I live in Oslo"


@pytest.mark.parametrize(
    ("first", "second", "conflicts"),
    [
        ("We use PostgreSQL for billing", "We use SQLite for billing", 1),
        ("We use PostgreSQL for billing", "We now use PostgreSQL for billing", 0),
        ("I like tea", "I like coffee", 0),
        ("Priya lives in Leeds", "Priya plays the oboe", 0),
        ("I live in Oslo", {"content": "I live in Rome", "namespace": "other"}, 0),
        ("I live in Oslo", {"content": "I live in Rome", "scope": "ben"}, 0),
        ("I live in Oslo", {"content": "I live in Rome", "type": "message"}, 0),
        ({"content": "I live in Oslo", "key": "k"}, {"content": "I live in Rome", "key": "k"}, 0),
    ],
    ids=str,
)
def test_what_conflicts(api, first, second, conflicts):
    results = api.batch([first, second], index="background")
    assert [len(result["conflicts"]) for result in results] == [0, conflicts]


def test_keeping_one_archives_the_other(api, moved):
    paris, berlin, conflict = moved
    refused(resolve(api, conflict, "keep_one"), 422)
    refused(resolve(api, conflict, "keep_one", keep=conflict["id"]), 422)
    assert ok(resolve(api, conflict, "keep_one", keep=paris["id"]))["archived"] == [berlin["id"]]
    assert (api.listed(), api.items("/v1/conflicts", scope="ana")) == (["I live in Paris"], [])
    refused(resolve(api, conflict, "keep_both"), 409)


@pytest.mark.parametrize("keys", [(None, None), ("home", None), (None, "home")], ids=str)
def test_superseding_keeps_the_earlier_claim_as_history(api, keys):
    first = api.remember("I live in Lyon", key=keys[0], valid_from="2020-01-01")
    api.remember("I live in Ghent", supersedes=first["id"], valid_from="2022-01-01")
    last = api.remember("I live in Oslo", key=keys[1], valid_from="2024-01-01")
    [conflict] = api.items("/v1/conflicts", scope="ana")
    for side in ("earlier", "later"):
        ok(api.post("/v1/srs/cards", json={"memory_id": conflict[side]["id"]}))
    assert ok(resolve(api, conflict, "supersede"))["archived"] == []

    assert (api.listed(), api.items("/v1/conflicts", scope="ana")) == (["I live in Oslo"], [])
    assert api.recall("Where do I live?", as_of="2023-01-01") == ["I live in Ghent"]
    history = api.items(f"/v1/memories/{last['id']}/history")
    assert [version["key"] for version in history] == [keys[0] or keys[1]] * 3
    assert ok(api.get("/v1/audit/verify", params={"scope": "ana"}))["valid"]
    assert len(ok(api.erase(last))["erased"]) == 3


def test_two_keys_are_not_made_one_history(api):
    api.remember("I live in Lyon", key="home")
    api.remember("I live in Oslo", key="city")
    [conflict] = api.items("/v1/conflicts", scope="ana")
    refused(resolve(api, conflict, "supersede"), 409)
    assert api.items("/v1/conflicts", scope="ana")[0]["id"] == conflict["id"]


def test_the_conflicts_of_one_memory(api, moved):
    other = api.remember("I keep bees")
    for memory, count in ((moved[0], 1), (moved[1], 1), (other, 0)):
        assert len(api.items("/v1/conflicts", scope="ana", memory_id=memory["id"])) == count


def test_keeping_both_closes_the_conflict(api, moved):
    ok(resolve(api, moved[2], "keep_both"))
    results = ok(api.ask("where do I live?"))["results"]
    assert [result["conflicts_with"] for result in results] == [[], []]


def test_replacing_both_derives_a_new_memory(api, moved):
    paris, berlin, conflict = moved
    new_id = ok(resolve(api, conflict, "replace_both", content="I live in Bonn"))["replacement_id"]
    assert (api.listed(), api.items("/v1/conflicts", scope="ana")) == (["I live in Bonn"], [])
    assert {m["id"] for m in api.items(f"/v1/memories/{new_id}/lineage")} == {
        paris["id"],
        berlin["id"],
    }


def test_only_an_admin_sets_aside_a_verified_memory(api, moved):
    paris, berlin, conflict = moved
    ok(api.edit(paris, status="verified"))
    refused(resolve(api.new_key("read", "write"), conflict, "keep_one", keep=berlin["id"]), 403)
    refused(resolve(api.new_key("read", "write"), conflict, "supersede"), 403)


def test_a_conflict_is_open_only_while_both_are_current(api, moved):
    for status, count in (("archived", 0), ("draft", 1)):
        ok(api.edit(moved[0], status=status))
        assert len(api.items("/v1/conflicts", scope="ana")) == count
    assert ok(api.erase(moved[0]))["checked"]["conflicts"] == 0
    assert api.items("/v1/conflicts", scope="ana") == []


def test_a_town_is_no_rival_to_a_country_that_it_may_be_in(api):
    bergamo = api.remember("I live in Bergamo.")
    assert ok(api.write("I live in Italy."))["conflicts"] == []
    assert bergamo["id"] in ok(api.write("I live in Milan."))["conflicts"]
