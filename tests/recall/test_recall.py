import pytest

from tests.harness import eventually, ok

NOTES = [
    "The login handler lives in src/auth/service.py.",
    "The service for auth was slow on Monday, and py-spy showed why.",
    "Payments fail with ERR_42 when the card has expired.",
    "Payments fail with ERR_43 after 42 retries.",
    "Call getUserProfile before rendering.",
    "The engine is written in C++.",
    "The driver is written in C.",
    "我昨天在北京买了一辆自行车。",
    "私は毎朝コーヒーを飲みます。",
    "ฉันชอบกินข้าวผัดทุกวัน",
    "나는 서울에서 살고 있습니다.",
    "Мы обсуждали новые книги вечером.",
    "मुझे किताबें पढ़ना पसंद है।",
    "Wir treffen uns im Café an der Straße.",
    "She works in IT.",
]


@pytest.fixture(scope="module", params=["service", "keywords_only"])
def notes(request):
    api = request.getfixturevalue(request.param).new_tenant()
    api.batch(NOTES)
    return api


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("auth/service.py", 0),
        ("service.py", 0),
        ("ERR_42", 2),
        ("err_43", 3),
        ("user profile", 4),
        ("C++", 5),
        ("自行车", 7),
        ("车", 7),
        ("コーヒー", 8),
        ("ข้าวผัด", 9),
        ("서울", 10),
        ("книга", 11),
        ("किताबें", 12),
        ("cafe strasse", 13),
        ("IT", 14),
    ],
)
def test_keywords_in_any_script_and_identifiers(notes, query, note):
    assert notes.recall(query, abstain=True)[0] == NOTES[note]


def test_meaning_is_found_without_a_shared_word(api):
    api.batch(["I am allergic to peanuts.", "My brother lives in Oslo.", "I drive a red van."])
    assert api.recall("What should I not eat?", abstain=True)[0] == "I am allergic to peanuts."


def test_a_fact_at_the_end_of_a_long_memory_is_found_by_meaning(api):
    minutes = "The committee reviewed the quarterly accounts and approved the budget. " * 120
    long = api.remember(minutes + "Afterwards the veterinarian said our puppy needs an operation.")
    api.batch([minutes, "The garden needs watering.", "We repainted the kitchen."])
    assert api.recall("dog surgery")[0] == long["content"]


def test_scores_are_ordered_and_explained(api):
    api.batch(["I am allergic to peanuts.", "Peanuts grow underground.", "I drive a red van."])
    answer = ok(api.ask("peanut allergy", explain=True))
    scores = [result["score"] for result in answer["results"]]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)
    assert {"keywords", "vector", "recency", "importance"} <= set(answer["results"][0]["signals"])
    assert answer["results"][0]["explanation"].startswith("Recalled because it is close in meaning")
    assert (answer["abstained"], answer["results"][0]["conflicts_with"]) == (None, [])


def test_several_scopes_are_ranked_together(api):
    api.remember("Holidays are booked through the portal.", "handbook")
    api.remember("I like pears.")
    api.remember("Holidays are secret.", "ben")
    assert api.recall("How do I book holidays?", ["ana", "handbook", "empty", "ana"])[0].endswith(
        "portal."
    )
    assert "Holidays are secret." not in api.recall("holidays", ["ana", "handbook"])


def test_a_memory_dated_after_now_is_still_found(api):
    api.remember("The eclipse is total in Spain.", occurred_at="2030-01-01")
    assert api.recall("eclipse", now="2020-01-01") == ["The eclipse is total in Spain."]


def test_an_empty_scope_abstains(api):
    answer = ok(api.ask("anything"))
    assert (answer["results"], answer["abstained"]) == ([], "no_candidates")


def test_recall_counts_as_use_unless_told_not_to_or_looking_back(service, api):
    memory = api.remember("I keep bees.")
    api.recall("bees", reinforce=False)
    api.recall("bees", as_of="2999-01-01")
    api.recall("bees")
    assert eventually(lambda: api.fetch(memory)["usage"]["recalls"]) == 1


def test_health(api):
    assert ok(api.get("/healthz")) == ok(api.get("/readyz")) == {"status": "ok"}
    assert api.get("/docs").is_success
