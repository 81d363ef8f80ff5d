import pytest

from tests.harness import ok, refused

CHAIN = ["Lena works at Brightwave.", "Brightwave is based in Oslo.", "Tomas lives in Oslo."]


def graph(api, path="", **params):
    return ok(api.get(f"/v1/graph{path}", params={"scope": "ana", **params}))


def edges(found):
    return {(link["source"], link["type"], link["target"]) for link in found["links"]}


def names(found):
    return [node["name"] for node in found["nodes"]]


def link(api, source, target, type="causal"):
    return api.post(
        "/v1/links", json={"source_id": source["id"], "target_id": target["id"], "type": type}
    )


@pytest.fixture
def chain(api):
    return [
        result["memory"]
        for result in api.batch([{"content": c, "occurred_at": "2020-01-01"} for c in CHAIN])
    ]


def test_neighbours_subgraphs_and_paths_are_bounded(api, chain):
    near = graph(api, entity="lena")
    assert (edges(near), near["links"][0]["memory_ids"]) == (
        {("lena", "works_at", "brightwave")},
        [chain[0]["id"]],
    )
    assert names(graph(api, entity="Lena", depth=2)) == ["Lena", "Brightwave", "Oslo"]
    cut = graph(api, entity="Lena", depth=3, max_nodes=2)
    assert (names(cut), cut["truncated"]) == (["Lena", "Brightwave"], True)
    assert names(graph(api, "/path", source="Lena", target="Tomas")) == [
        "Lena",
        "Brightwave",
        "Oslo",
        "Tomas",
    ]
    assert names(graph(api, "/path", source="Lena", target="Tomas", depth=2)) == []
    assert names(graph(api, entity="Oslo", relation="lives_in")) == ["Oslo", "Tomas"]
    assert names(graph(api, entity="Nobody")) == []
    assert [e["name"] for e in api.items("/v1/entities", scope="ana", kind="place")] == ["Oslo"]


def test_an_edge_holds_only_while_its_memory_does(service, api, chain):
    ok(api.edit(chain[0], content="Lena works at Fjordline."))
    assert edges(graph(api, entity="Lena")) == {("lena", "works_at", "fjordline")}
    assert edges(graph(api, entity="Lena", as_of="2021-01-01")) == {
        ("lena", "works_at", "brightwave")
    }
    ok(api.erase(chain[0]))
    assert "lena" not in str(service.rows_of(api)).lower()


def test_a_caller_can_give_entities_aliases_and_relations(api):
    api.remember(
        "the payments box talks to the ledger",
        entities=[{"name": "payments", "kind": "service", "aliases": ["paybox"]}],
        relations=[{"subject": "payments", "type": "calls", "object": "ledger"}],
    )
    api.remember(
        "it pages ops", relations=[{"subject": "Paybox", "type": "pages", "object": "ops"}]
    )
    found = graph(api, entity="paybox")
    assert edges(found) == {("payments", "calls", "ledger"), ("payments", "pages", "ops")}
    assert (found["nodes"][0]["kind"], found["nodes"][0]["mentions"]) == ("service", 2)


def test_dot_keeps_a_name_inside_its_label(api):
    name = 'x"]; evil -> n0 [label="\\N\n<b>'
    api.remember("something odd", relations=[{"subject": name, "type": 'is"', "object": "plain"}])
    dot = api.get("/v1/graph", params={"scope": "ana", "format": "dot", "highlight": "plain"}).text
    assert r'[label="x\"]; evil -> n0 [label=\"\\N\n<b>"];' in dot
    assert '[label="plain", style="rounded,filled", fillcolor=gold];' in dot
    assert len(dot.splitlines()) == 6


def test_links_are_given_or_found(api, chain):
    cites = api.remember("Brightwave has its headquarters in Oslo.", citations=[chain[1]["id"]])
    far = api.remember("The ferry was late.", occurred_at="2010-01-01")
    given = ok(link(api, chain[2], cites))
    ok(link(api, far, chain[2]))
    refused(link(api, cites, api.remember("I keep hens.", "ben")), 404)

    def linked(**params):
        found = ok(api.get(f"/v1/memories/{cites['id']}/links", params=params))
        return {(link["type"], link["source_id"], link["target_id"]) for link in found["links"]}

    assert linked() >= {
        ("causal", chain[2]["id"], cites["id"]),
        ("temporal", chain[2]["id"], cites["id"]),
        ("supports", chain[1]["id"], cites["id"]),
        ("entity", cites["id"], chain[0]["id"]),
        ("associative", cites["id"], chain[1]["id"]),
    }
    assert [len(linked(type="causal", depth=depth)) for depth in (1, 2)] == [1, 2]
    ok(api.delete(f"/v1/links/{given['id']}"))
    assert linked(type="causal") == set()


def test_recall_takes_a_second_step_through_an_entity(api):
    distractors = [
        f"My {who}'s office is in {city}."
        for who, city in (("dentist", "Leeds"), ("lawyer", "York"))
    ]
    api.batch(["My sister works at Brightwave.", "Brightwave is based in Oslo.", *distractors])
    first, second = ok(api.ask("Where is my sister's work?", explain=True))["results"][:2]
    assert (first["memory"]["content"], second["memory"]["content"]) == (
        "My sister works at Brightwave.",
        CHAIN[1],
    )
    assert second["signals"]["graph"] > 0


def test_why_follows_a_causal_link_within_the_filters(api):
    others = [f"The {thing} launch went well." for thing in ("spring", "mobile", "podcast")]
    effect, cause, *_ = (
        r["memory"]
        for r in api.batch(["The launch was postponed.", "A supplier went bankrupt.", *others])
    )
    assert cause["content"] not in api.recall("Why was the launch postponed?", limit=2)
    ok(link(api, cause, effect))
    assert api.recall("Why was the launch postponed?", limit=2) == [
        effect["content"],
        cause["content"],
    ]
    assert cause["content"] not in api.recall(
        "Why was the launch postponed?", filters={"id": {"ne": cause["id"]}}
    )


def test_a_corrected_speaker_leaves_the_graph(api):
    ok(api.edit(api.remember("I work at Globex.", speaker="Zed"), speaker="Ben"))
    assert edges(graph(api)) == {("ben", "works_at", "globex")}


def test_a_speaker_is_tied_to_whom_they_meet_and_not_to_what_they_shout(api):
    turn = {"type": "message", "session_id": "s", "speaker": "Ana"}
    api.remember("I had lunch with Carla in Porto.", **turn)
    api.remember("I am REALLY TIRED today. Please Read Carefully.", **turn)
    kinds = {node["name"]: node["kind"] for node in api.items("/v1/entities", scope="ana")}
    assert (set(kinds), kinds["Ana"]) == ({"Ana", "Carla", "Porto"}, "person")
    path = ok(api.get("/v1/graph/path?scope=ana&source=Ana&target=Carla"))
    assert [node["name"] for node in path["nodes"]] == ["Ana", "Carla"]
