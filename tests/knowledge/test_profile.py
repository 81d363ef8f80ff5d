from datetime import UTC, datetime, timedelta

import pytest

from tests.harness import ok

LIFE = [
    ("2020-06-01", "I graduated in marine biology."),
    ("2021-02-01", "I love sailing on the fjord."),
    ("2022-03-01", "I never skip sailing on Sundays."),
    ("2023-04-01", "My sister hates pottery."),
    ("2023-04-01", "I hate olives."),
]


def get(api, path, **params):
    return ok(api.get(f"/v1/{path}", params={"scope": "ana", **params}))


@pytest.fixture
def life(api):
    return [
        r["memory"] for r in api.batch([{"content": text, "occurred_at": at} for at, text in LIFE])
    ]


def test_a_profile_is_made_of_the_owners_sentences_and_cites_them(api, life):
    moved = api.remember(
        "I held my newborn niece.", emotion={"valence": 1, "intensity": 1}, occurred_at="2023-04-01"
    )
    api.remember(
        "I prefer short answers.", type="message", role="assistant", occurred_at="2023-04-01"
    )
    profile = get(api, "profile")
    assert {(t["kind"], t["memory_id"]) for t in profile["traits"]} == {
        ("likes", life[1]["id"]),
        ("habit", life[2]["id"]),
        ("dislikes", life[4]["id"]),
    }
    assert [m["memory_id"] for m in profile["milestones"]] == [life[0]["id"]]
    assert profile["themes"][0]["theme"] == "sailing"
    assert (
        profile["mattered_most"][0]["memory_id"],
        profile["mattered_most"][0]["why"]["emotion"],
    ) == (moved["id"], 1)
    assert [s["continuity"] and s["continuity"] > 0 for s in profile["snapshots"]] == [
        None,
        0,
        True,
        0,
    ]
    assert (profile["boundary"]["about_self"], profile["boundary"]["about_others"]) == (5, 1)
    assert profile["narrative"].startswith("6 memories, from 2020-06-01 to 2023-04-01.")
    assert get(api, "profile", as_of="2020-12-31")["memories"] == 1
    assert "short answers" in get(api, "profile/prompt", template="identity")["text"]
    assert "short answers" not in get(api, "profile/prompt")["text"]


def test_what_is_erased_leaves_the_profile(api, life):
    assert "olives" in get(api, "profile/prompt")["text"]
    ok(api.erase(life[4]))
    assert "olives" not in str(
        [get(api, path) for path in ("profile", "profile/prompt", "profile/knowledge")]
    )
    assert get(api, "profile", scope="nobody")["narrative"] == "Nothing is remembered yet."


def test_knowledge_says_how_much_how_sure_and_how_contested(api):
    api.batch(
        [
            "The rent is 700.",
            "The rent is 800.",
            {"content": "Rent goes out by standing order.", "confidence": 0.8},
        ]
    )
    [rent] = get(api, "profile/knowledge", topic="rent")["items"]
    assert (rent["memories"], rent["known"], rent["sure"], rent["contested"]) == (
        3,
        0.451,
        0.6,
        0.667,
    )
    assert get(api, "profile/knowledge")["items"][0] == rent
    assert get(api, "profile/knowledge", topic="tax")["items"][0]["known"] == 0


def test_gaps_are_declared_or_with_consent_noticed(service, api, life):
    declared = ok(api.post("/v1/gaps", json={"scope": "ana", "topic": "blood type"}))
    assert ok(api.ask("Which Kubernetes ingress?"))["abstained"]
    assert [gap["topic"] for gap in get(api, "gaps")["items"]] == ["blood type"]
    api.set_policy(record_gaps=True)
    for _ in range(2):
        api.ask("Which Kubernetes ingress?")
    answer = api.remember("My blood type is O.")
    found = [(gap["topic"], gap["times"], gap["memory_ids"]) for gap in get(api, "gaps")["items"]]
    assert found == [("kubernetes ingress", 2, []), ("blood type", 1, [answer["id"]])]

    ok(api.erase(answer))
    assert [gap["id"] for gap in get(api, "gaps")["items"]] == [declared["id"]]
    ok(api.forget(all=True))
    assert service.rows_of(api)["gaps"] == []


def test_analytics_count_what_a_scope_is_made_of(api):
    api.batch(
        [{"content": f"The rent is {n}.", "domain": "home", "concepts": ["gotcha"]} for n in (7, 8)]
    )
    rule = api.remember("Be brief.", type="procedure")
    api.remember("Please tidy the shed. " * 20, type="message", session_id="s", role="user")
    found = get(api, "analytics")
    assert (found["types"], found["tiers"]) == (
        {"fact": 2, "procedure": 1, "message": 1},
        {"working": 3, "procedural": 1},
    )
    assert (found["domains"], found["concepts"], found["sessions"]) == (
        {"home": 2},
        {"gotcha": 2},
        1,
    )
    assert (found["conflicting"]["count"], found["health"]["parts"]["consistent"]) == (2, 0.5)
    assert found["latest_sessions"][0]["compression"] == 20.95
    later = get(api, "analytics", now=(datetime.now(UTC) + timedelta(days=400)).isoformat())
    assert (found["stale"]["count"], later["stale"]["count"]) == (0, 2)
    assert rule["id"] not in later["stale"]["memory_ids"]
    assert (
        later["health"]["score"]
        < found["health"]["score"]
        < get(api, "analytics", scope="x")["health"]["score"]
    )
