from uuid import uuid4

import pytest

from app.domain.recall.priors import PriorWeights
from tests.harness import ok, refused

ROUTER = {"content": "The router is in the hall.", "occurred_at": "2023-06-01"}
PRESETS = ["balanced", "keyword", "semantic", "recent", "important", "identity"]


def namespaces(api, query="Where is the router?", **fields):
    return [
        r["memory"]["namespace"] for r in ok(api.ask(query, reinforce=False, **fields))["results"]
    ]


def vote(api, memory, vote, recall_id=None):
    body = {"memory_id": memory["id"], "vote": vote, "recall_id": recall_id}
    return ok(api.post("/v1/feedback", json=body))["usage"]["votes"]


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ({"occurred_at": "2023-01-01"}, {"occurred_at": "2024-01-01"}),
        ({"occurred_at": "2023-01-01T00:00:00"}, {"occurred_at": "2023-01-01T00:01:00"}),
        ({"importance": 0.4}, {"importance": 0.6}),
        ({"confidence": 0.3}, {"confidence": 0.9}),
        ({"status": "draft"}, {"status": "verified"}),
    ],
    ids=str,
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_prior_settles_equal_relevance(api, worse, better, order):
    rivals = [ROUTER | {"namespace": "worse"} | worse, ROUTER | {"namespace": "better"} | better]
    api.batch(rivals[::order])
    assert namespaces(api) == ["better", "worse"]


def test_the_newest_of_very_many_equals_wins(keywords_only):
    api = keywords_only.new_tenant()
    days = [n * 37 % 1000 for n in range(1000)]
    rivals = [ROUTER | {"namespace": str(d), "occurred_at": 1.6e9 + d * 86_400} for d in days]
    api.batch(rivals[:500])
    api.batch(rivals[500:])
    assert namespaces(api, limit=2) == ["999", "998"]


@pytest.mark.parametrize(
    "leaning",
    [
        *({"preset": name} for name in PRESETS),
        {"weights": dict.fromkeys(PriorWeights.model_fields, 5)},
    ],
    ids=str,
)
def test_no_prior_lifts_the_irrelevant_or_hides_the_only_answer(api, leaning):
    faded = {"importance": 0, "confidence": 0, "occurred_at": "1990-01-01"}
    answer = api.remember("I am allergic to peanuts.", **faded)
    favourite = {"importance": 1, "confidence": 1, "status": "verified", "pinned": True}
    darling = api.remember("I love my new red van.", **favourite)
    for _ in range(5):
        vote(api, answer, "down", str(uuid4()))
        vote(api, darling, "up", str(uuid4()))
    recalled = api.recall("Which food am I allergic to?", abstain=True, now="2060-01-01", **leaning)
    assert recalled[0] == answer["content"]


def test_a_vote_counts_once_for_each_recall_and_can_be_changed(api):
    older, _ = (r["memory"] for r in api.batch([ROUTER | {"namespace": n} for n in ("a", "b")]))
    recall_id = ok(api.ask("router", reinforce=False))["recall_id"]
    assert [vote(api, older, "up", recall_id) for _ in range(2)] == [1, 1]
    assert namespaces(api) == ["a", "b"]
    assert vote(api, older, "down", recall_id) == -1
    assert namespaces(api) == ["b", "a"]


def test_presets_and_own_weights_choose_among_rivals(api):
    api.batch(
        [
            ROUTER | {"namespace": "important", "importance": 1, "occurred_at": "2020-01-01"},
            ROUTER | {"namespace": "recent", "importance": 0.1, "occurred_at": "2024-01-01"},
        ]
    )
    for name in ("important", "recent"):
        assert namespaces(api, preset=name)[0] == name
    assert namespaces(api, preset="recent", weights={"recency": 0})[0] == "important"
    assert "weights.recency" in refused(api.ask("router", weights={"recency": 6}), 422)


def test_the_identity_preset_matches_mood_and_domain(api):
    api.batch([ROUTER | {"namespace": name, "domain": name} for name in ("office", "home")])
    api.remember("I was so proud when the router finally worked.")
    signals = {
        result["memory"]["domain"]: result["signals"]
        for result in ok(api.ask("office router", preset="identity", explain=True))["results"]
    }
    assert signals["office"]["domain"] > signals["home"]["domain"] == 0
    assert signals[None]["emotion"] > signals["home"]["emotion"] == 0


def test_the_keyword_and_semantic_presets(api):
    api.batch(["The puppy needs an operation.", "Hot dog stands open at noon."])
    assert api.recall("dog surgery", preset="semantic")[0] == "The puppy needs an operation."
    [best, *_] = ok(api.ask("hot dog", preset="keyword", explain=True))["results"]
    assert (best["memory"]["content"][:3], best["signals"]["vector"]) == ("Hot", 0)
