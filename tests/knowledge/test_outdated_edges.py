from types import SimpleNamespace

import pytest

from app.domain.index.statements import Mark
from app.domain.knowledge.graph.claims import claims
from app.domain.knowledge.graph.outdated import outdated_relations
from tests.harness import eventually, ok
from tests.samples import A_MOVE


def outdated(api, path="", **params):
    links = ok(api.get(f"/v1/graph{path}", params={"scope": "ana", **params}))["links"]
    return {link["target"]: link["outdated"] for link in links}


def rule(api, memory, state):
    listed = api.items("/v1/statements", scope="ana", include_outdated=True)
    [id] = (one["id"] for one in listed if one["memory_id"] == memory["id"])
    ok(api.patch(f"/v1/statements/{id}", json={"state": state}))


def test_an_edge_follows_its_statement_and_is_never_hidden(api):
    leeds, _ = api.tell(*A_MOVE)
    assert outdated(api) == outdated(api, entity="user") == {"leeds": True, "bristol": False}
    assert outdated(api, "/path", source="user", target="Leeds") == {"leeds": True}
    assert outdated(api, as_of="2025-02-01") == {"leeds": False}
    dot = api.get("/v1/graph", params={"scope": "ana", "format": "dot"}).text
    assert dot.count("lives_in (outdated)") == 1
    rule(api, leeds, "current")
    assert outdated(api) == {"leeds": False, "bristol": False}


def test_an_edge_holds_while_any_memory_states_it(api):
    first, second = api.tell(A_MOVE[0], ("2025-02-10", "I live in Leeds with my wife."))
    rule(api, first, "outdated")
    rule(api, second, "current")
    assert outdated(api) == {"leeds": False}
    rule(api, second, "outdated")
    assert outdated(api) == {"leeds": True}


@pytest.mark.parametrize(
    ("past", "rest", "speaker", "types"),
    [
        ("I live in Leeds.", " I work at Stripe.", None, {"lives_in"}),
        ("Ana lives in Leeds.", " I work at Stripe.", "Ana", {"lives_in"}),
        ("Lena lives in Paris.", " Lena works at Stripe.", None, {"lives_in"}),
        ("Lena lives in Paris", " and works at Stripe.", None, {"lives_in"}),
        ("I live in Leeds.", " Yes, I live in Leeds.", None, set()),
        ("I love Yorkshire pudding.", " I live in York.", None, set()),
    ],
)
def test_only_the_relations_in_the_outdated_part_are_outdated(past, rest, speaker, types):
    memory = SimpleNamespace(content=past + rest, speaker=speaker)
    stated = claims(memory.content, speaker)

    def marked(state):
        found = outdated_relations(memory, stated, [Mark(0, len(past), state, [], chance=1)])
        return {relation.type for relation in found} & {"lives_in", "works_at"}

    assert stated.relations
    assert (marked("outdated"), marked("dismissed")) == (types, set())


@pytest.mark.parametrize(
    ("then", "now", "labels"),
    [
        (
            "I work at Acme.",
            "I left Acme. I work at Globex now.",
            {"type": "message", "role": "user", "speaker": "Ana"},
        ),
        ("Ana works at Acme.", "Ana no longer works at Acme.", {}),
    ],
)
def test_a_job_that_has_ended_is_marked(api, then, now, labels):
    api.remember(then, occurred_at="2024-03-01", **labels)
    api.remember(now, occurred_at="2025-03-01", **labels)
    eventually(lambda: not api.stats()["pending_index"])
    jobs = outdated(api, relation="works_at")
    assert jobs.pop("acme")
    assert not any(jobs.values())
    assert outdated(api, relation="works_at", as_of="2024-12-31") == {"acme": False}


def test_a_sister_stays_one_when_her_job_ends(api):
    [said] = api.tell(("2024-03-01", "My sister Ida works at Acme."))
    rule(api, said, "outdated")
    assert outdated(api, relation="works_at") == {"acme": True}
    assert list(outdated(api, relation="sibling_of").values()) == [False]
