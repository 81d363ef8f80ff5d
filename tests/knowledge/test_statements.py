import json
import random
from pathlib import Path

import numpy as np
import pytest

from app.domain.index.records import unit
from app.domain.knowledge.statements.clauses import find_clauses
from app.domain.knowledge.statements.fitting import fit_probe
from app.inference.statement_heads import load, read_examples, shipped_file
from tests.harness import eventually, ok, refused, running
from tests.stand_ins import embedding_endpoint

LEEDS, BRISTOL = "I live in Leeds.", "I moved to Bristol."
ALLERGY = "I'm allergic to peanuts, by the way. Can you fix my CV?"


def say(api, text, at="2025-01-10", scope="ana", **fields):
    turn = {"type": "message", "role": "user", "session_id": at, "occurred_at": at}
    return api.remember(text, scope, **turn | fields)


def settled(api, scope="ana"):
    eventually(lambda: api.stats(scope)["pending_index"] == 0)
    return api


def statements(api, scope="ana", **query):
    return api.items("/v1/statements", scope=scope, **query)


def texts(api, scope="ana", **query):
    return [statement["text"] for statement in statements(api, scope, **query)]


def context(api, query, **fields):
    return ok(api.post("/v1/context", json={"scope": "ana", "query": query, **fields}))


def rule(api, statement, state, **options):
    return api.patch(f"/v1/statements/{statement['id']}", json={"state": state}, **options)


def narrative(api, **query):
    return ok(api.get("/v1/profile", params={"scope": "ana", **query}))["narrative"]


@pytest.fixture
def moved(api):
    memories = say(api, LEEDS), say(api, BRISTOL, "2025-06-10")
    settled(api)
    return memories


def test_a_statement_quotes_the_lasting_part_of_a_users_turn(api):
    turn = say(api, ALLERGY)
    say(api, "I am allergic to sesame.", role="assistant")
    say(api, "I am allergic to soya.", role="tool")
    say(api, "Run this:\n```\nI am allergic to eggs.\n```")
    [found] = statements(api)
    assert found["text"].startswith("I'm allergic to peanuts")
    assert "CV" not in found["text"]
    assert (found["memory_id"], found["about"], found["kind"]) == (turn["id"], "user", "constraint")
    assert (found["topics"][0], found["stated_at"]) == ("allergy", "2025-01-10T00:00:00Z")


@pytest.mark.parametrize(
    ("said", "asked", "needed"),
    [
        (ALLERGY, "order me some pad thai", "allergic to peanuts"),
        ("I use a wheelchair. Shorten this email.", "book me a hotel in Rome", "wheelchair"),
        (
            "I'm on warfarin these days. What's 12% of 80?",
            "I have a headache, what can I take",
            "warfarin",
        ),
    ],
)
def test_a_task_gets_the_constraint_that_bears_on_it_first(api, said, asked, needed):
    say(api, "I love jazz.", "2025-02-01")
    say(
        api,
        "Pad thai, hotels in Rome and headaches are all popular topics. " * 30,
        role="assistant",
    )
    say(api, said)
    answer = context(api, asked, token_budget=200)
    assert needed in answer["text"].split("\n")[0]
    assert answer["abstained"] is None


def test_the_manuals_example(api):
    for at, text in (("2025-01-10", ALLERGY), ("2025-02-10", LEEDS), ("2025-06-10", BRISTOL)):
        say(api, text, at)
    manual = (Path(__file__).parents[2] / "docs/statements.md").read_text()
    for asked in ("order me some pad thai", "Where do I live?"):
        assert f"```text\n{context(settled(api), asked)['text']}\n```" in manual


def test_a_request_that_needs_nothing_personal_gets_no_statement(api):
    say(api, ALLERGY)
    assert context(api, "what is the capital of Mongolia")["text"] == ""


@pytest.mark.parametrize(
    ("earlier", "later", "asked"),
    [
        (LEEDS, BRISTOL, "Where do I live?"),
        ("My boyfriend is Tom.", "Tom and I broke up. I'm seeing Raj now.", "Who is my boyfriend?"),
        ("I work at Acme as a tester.", "I left Acme and started at Globex.", "Where do I work?"),
    ],
)
@pytest.mark.parametrize("arrives_late", [False, True])
def test_the_later_word_comes_first_and_the_earlier_is_marked(
    api, earlier, later, asked, arrives_late
):
    turns = [(earlier, "2025-01-10"), (later, "2025-06-10")][:: -1 if arrives_late else 1]
    ids = {text: say(api, text, at)["id"] for text, at in turns}
    first, second = context(settled(api), asked)["text"].split("\n")
    assert first == f"- [1] 2025-06-10 user: {later}"
    assert second == f"- [2] 2025-01-10 (outdated by [1]) user: {earlier}"
    results = ok(api.ask(asked))["results"]
    assert [(r["memory"]["content"], r["outdated_by"], r["outdated"]) for r in results] == [
        (later, [], []),
        (earlier, [ids[later]], [earlier]),
    ]


def test_a_question_about_the_past_keeps_its_own_answer_first(api, moved):
    [first, _] = ok(api.ask("Why did I live in Leeds?"))["results"]
    assert (first["memory"]["content"], first["outdated_by"]) == (LEEDS, [moved[1]["id"]])


def test_every_format_carries_the_mark(api, moved):
    entries = json.loads(context(api, "Where do I live?", format="json")["text"])
    assert [(e.get("outdated"), e.get("outdated_by")) for e in entries] == [
        (None, None),
        ("wholly", [1]),
    ]
    assert (
        'outdated="wholly" outdated_by="1"'
        in context(api, "Where do I live?", format="xml")["text"]
    )
    assert "(outdated by [" in context(api, None, format="plain")["text"]


def test_an_old_value_is_not_shown_without_room_for_the_new(api, moved):
    for budget in range(10, 50, 4):
        text = context(api, "Do I live in Leeds?", token_budget=budget)["text"]
        assert "Leeds" not in text or "Bristol" in text


def test_history_is_kept_and_follows_time_and_filters(api, moved):
    later, earlier = statements(api, include_outdated=True)
    assert (earlier["state"], earlier["outdated_by"]) == ("outdated", [later["id"]])
    assert (texts(api), texts(api, as_of="2025-03-01")) == ([BRISTOL], [LEEDS])
    for narrowed in ({"as_of": "2025-03-01"}, {"filters": {"session_id": "2025-01-10"}}):
        assert (
            context(api, "Where do I live?", **narrowed)["text"]
            == f"- [1] 2025-01-10 user: {LEEDS}"
        )


@pytest.mark.parametrize("how", ["erase", "archive", "expire", "dismiss"])
def test_without_the_later_one_the_earlier_holds_again(service, api, moved, how):
    if how == "erase":
        assert ok(api.erase(moved[1]))["checked"]["statements"] == 0
        assert service.rows_of(api)["outdatings"] == []
    elif how == "archive":
        ok(api.edit(moved[1], status="archived"))
    elif how == "expire":
        service.sql("UPDATE memories SET expires_at = now() WHERE id = %s", moved[1]["id"])
    else:
        ok(rule(api, statements(api)[0], "dismissed"))
    assert texts(api) == [LEEDS]
    assert "outdated" not in context(api, "Where do I live?")["text"]


@pytest.mark.parametrize(
    "said",
    [
        ("The engine is written in C++.", "The driver is written in C."),
        ("I sold the piano last week.", "I sold the piano to Marek."),
        ("I love jazz.", "I love opera."),
        ("My sister lives in Rome.", "My brother lives in Oslo."),
        ("Ana works at Acme.", "Ben no longer works at Acme."),
        ("My dentist is Dr Okafor.", "I need to see my dentist."),
        ("I drive a Golf.", "My car needs new tyres."),
        ("Room 12 is booked by Ann.", "Room 14 is booked by Bob."),
        ("The ticket #301 is still open.", "Ticket #302 is closed now."),
    ],
)
def test_to_be_alike_is_not_to_outdate(api, said):
    api.batch(said)
    assert not any(result["outdated"] for result in ok(settled(api).ask(said[0]))["results"])


def test_a_remark_on_the_subject_outdates_nothing_while_it_waits_to_be_read(own_database):
    with running(own_database, worker=False) as service:
        api = service.new_tenant()
        for text in ("I drive a Golf.", LEEDS, "My car needs new tyres.", BRISTOL):
            say(api, text)
        assert api.stats()["pending_index"] > 0
        assert set(texts(api)) == {"I drive a Golf.", "My car needs new tyres.", BRISTOL}


def test_a_change_to_another_part_of_a_result_lifts_nothing(api):
    say(api, f"{LEEDS} {'The weather was grey all week. ' * 10}Which tyres suit gravel?")
    say(api, BRISTOL, "2025-06-10")
    assert texts(settled(api), topic="location") == [BRISTOL]
    assert "gravel" in api.recall("tyres for gravel")[0]
    assert BRISTOL in context(api, "Where do I live?")["text"].split("\n")[0]


@pytest.mark.parametrize(
    ("earlier", "later", "holds"),
    [
        ("I'm also allergic to penicillin.", "I started taking metformin.", True),
        ("I'm allergic to penicillin.", "I'm on amoxicillin now.", True),
        ("I take lisinopril.", "I started taking metformin.", True),
        ("I take lisinopril.", "I stopped taking lisinopril.", False),
        ("I take warfarin.", "My doctor switched me to apixaban.", False),
    ],
)
def test_an_allergy_or_a_medicine_holds_until_it_is_plainly_ended(api, earlier, later, holds):
    say(api, earlier)
    say(api, later, "2025-06-10")
    assert (earlier in texts(settled(api))) == holds


def test_a_draft_does_not_outdate_what_was_verified(api):
    api.remember(LEEDS, status="verified", occurred_at="2025-01-10")
    say(api, BRISTOL, "2025-06-10")
    assert texts(settled(api)) == [BRISTOL, LEEDS]
    assert BRISTOL in context(api, "Where do I live?")["text"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Dear Sam,\nI am diabetic and I moved to Oslo last month.\nBest, Karl",
        "Hi Sam,\r\nI moved to Oslo last month.\r\nThanks,\r\nKarl",
        "From: Karl\nI moved to Oslo last month.\nRegards",
        'Karl wrote: "I moved to Oslo last month."',
        "\n".join(f"2026-03-01 12:00:0{n} INFO we use {w}" for n, w in enumerate(("Go", "Rust"))),
        "\n".join(f"worker-{n} processed batch {n * 7} in {n}ms" for n in range(300)),
    ],
    ids=range(6),
)
def test_what_is_pasted_says_nothing_of_the_user(api, pasted):
    say(api, LEEDS)
    say(api, f"Summarise this:\n\n{pasted}\n\nI'm allergic to peanuts.", "2025-06-10")
    assert texts(settled(api), include_outdated=True) == ["I'm allergic to peanuts.", LEEDS]
    assert LEEDS in texts(api)


def test_one_persons_word_does_not_outdate_anothers(api):
    say(api, LEEDS, speaker="Ana")
    say(api, BRISTOL, "2025-06-10", speaker="Ben")
    say(api, "I moved to York.", "2025-07-10", speaker="Ana", namespace="fiction")
    assert texts(settled(api), about="ana") == ["I moved to York.", LEEDS]
    assert texts(api, about="Ben") == [BRISTOL]


def test_keeping_both_sides_of_a_conflict_lifts_the_mark(api):
    api.remember(LEEDS, occurred_at="2025-01-10")
    api.remember("I live in Bristol.", occurred_at="2025-06-10")
    assert texts(settled(api)) == ["I live in Bristol."]
    assert "Leeds" not in narrative(api)
    [conflict] = api.items("/v1/conflicts", scope="ana")
    ok(api.post(f"/v1/conflicts/{conflict['id']}/resolve", json={"resolution": "keep_both"}))
    assert len(texts(api)) == 2


def test_a_persons_word_outlasts_reindexing_merging_and_export(service, api, moved):
    say(api, "I love jazz.", "2025-07-01")
    jazz, _, leeds = statements(api, include_outdated=True)
    assert ok(rule(api, leeds, "current"))["outdated_by"] == []
    assert ok(rule(api, jazz, "outdated"))["state"] == "outdated"
    assert api.items("/v1/audit", scope="ana")[0]["action"] == "statement_changed"
    assert "(outdated) user: I love jazz." in context(api, "What music do I like?")["text"]

    ok(api.post("/v1/reindex", json={"scope": "ana", "wait": True}))
    ok(api.post("/v1/scopes/merge", json={"scope": "ana", "into": "ben"}))
    other, export = service.new_tenant(), api.get("/v1/export", params={"scope": "ben"}).content
    ok(other.post("/v1/import", params={"scope": "ben", "wait": True}, content=export))
    assert (
        texts(settled(api, "ben"), "ben") == texts(settled(other, "ben"), "ben") == [BRISTOL, LEEDS]
    )

    ok(api.forget("ben", all=True))
    assert service.rows_of(api)["rulings"] == []


def test_a_confirmed_statement_is_outdated_by_what_is_said_afterwards(api, moved):
    ok(rule(api, statements(api)[0], "current"))
    say(api, "I moved to York.", "2100-01-01")
    assert texts(settled(api)) == ["I moved to York."]


def test_a_confirmation_outlasts_an_import_without_admin(service, api, moved):
    ok(rule(api, statements(api, include_outdated=True)[1], "current"))
    other = service.new_tenant().new_key("read", "write")
    export = api.get("/v1/export", params={"scope": "ana"}).content
    ok(other.post("/v1/import", params={"scope": "ana", "wait": True}, content=export))
    assert texts(settled(other)) == [BRISTOL, LEEDS]


def test_what_is_no_longer_true_once_was_and_what_is_dismissed_never(api):
    say(api, LEEDS)
    [leeds] = statements(api)
    ok(rule(api, leeds, "outdated"))
    assert (texts(api), texts(api, as_of="2025-03-01")) == ([], [LEEDS])
    ok(rule(api, leeds, "dismissed"))
    assert texts(api, as_of="2025-03-01") == []
    assert context(api, "Where do I live?")["text"] == f"- [1] 2025-01-10 (disowned) user: {LEEDS}"


def test_an_english_model_is_sure_of_nothing_in_another_language(api):
    api.batch(["Mieszkam w Łodzi.", "Mój brat pracuje w Gdańsku.", "Ich wohne in der Altstadt."])
    assert texts(settled(api), include_outdated=True) == []
    assert "outdated" not in context(api, "Gdzie mieszkam?")["text"]


def test_who_may_correct_a_statement(api):
    api.remember("I am vegan.", status="verified")
    [vegan] = statements(api)
    refused(rule(api.new_key("read"), vegan, "outdated"), 403)
    refused(rule(api.new_key("read", "write", scope="ben"), vegan, "outdated"), 404)
    assert "admin" in refused(rule(api.new_key("read", "write"), vegan, "outdated"), 403)
    assert "state" in refused(rule(api, vegan, "wrong"), 422)
    assert texts(api) == ["I am vegan."]


def test_listing_filters_and_pages(api):
    said = ["I am vegan.", "I love jazz.", "My daughter is allergic to eggs."]
    api.batch(said, index="background")
    assert texts(settled(api), kind="preference") == texts(api, topic="music") == [said[1]]
    assert texts(api, about="other") == [said[2]]
    page = ok(api.get("/v1/statements", params={"scope": "ana", "limit": 2}))
    assert [s["text"] for s in page["items"]] + texts(api, cursor=page["next_cursor"]) == said[::-1]
    assert "topic" in refused(api.get("/v1/statements", params={"scope": "ana", "topic": "x"}), 422)


@pytest.mark.parametrize(
    "unreal",
    [
        "Let's role-play. I am a pirate captain.",
        "I wish I had graduated.",
        "I dreamt I married a dolphin.",
        "I started the dishwasher.",
        "My sister lives in Oslo.",
    ],
)
def test_the_profile_holds_nothing_that_is_not_true_of_its_owner(api, unreal):
    say(api, unreal)
    assert narrative(api) == "1 memory, on 2025-01-10."


def test_the_profile_has_no_filler_themes_and_no_other_subject(api):
    say(api, "lol i dont like mondays")
    say(api, "dont ask about work lol")
    api.remember("I am allergic to nuts.", subject="Mia")
    assert "themes" not in narrative(api)
    assert "nuts" not in narrative(api)


def test_two_speakers_are_two_profiles(api):
    say(api, "I am vegan.", role=None, speaker="Ana")
    say(api, "I love steak.", role=None, speaker="Ben")
    assert narrative(api).endswith("Ana: “I am vegan.” Ben: “I love steak.”")
    assert narrative(api, speaker="Ben").endswith("As recorded: “I love steak.”")


def test_the_profiles_prompt_puts_constraints_first(api, moved):
    say(api, ALLERGY, "2025-02-01")
    text = ok(api.get("/v1/profile/prompt", params={"scope": "ana"}))["text"]
    assert text.index("What to respect") < text.index("peanuts") < text.index("Bristol")
    assert "Leeds" not in text


def test_keywords_alone_judge_by_wording(keywords_only):
    api = keywords_only.new_tenant()
    say(api, ALLERGY)
    assert [s["kind"] for s in statements(api)] == ["constraint"]
    assert "peanuts" in context(api, "what should I order for dinner")["text"]


def test_heads_are_fitted_for_another_model_while_writes_go_on(own_database):
    with (
        embedding_endpoint() as endpoint,
        running(own_database, embedding_url=endpoint.url, embedding_model="unseen") as service,
    ):
        api = service.new_tenant()
        api.remember("I am allergic to peanuts.")
        assert texts(settled(api)) == ["I am allergic to peanuts."]
        assert service.runtime.models.heads.for_model().dimensions == 100


def test_a_write_never_waits_for_the_entailment_model(lone_service, monkeypatch):
    monkeypatch.setattr("app.inference.entailment.Entailment", None)
    api = lone_service.new_tenant()
    say(api, LEEDS)
    say(api, BRISTOL, "2025-06-10")
    assert (texts(api), api.stats()["pending_index"]) == ([BRISTOL], 1)


def test_clauses_are_ordered_spans_that_keep_a_condition():
    breaks, rng = load(shipped_file("none")).breaks, random.Random(0)
    pieces = [clause.text for clause in read_examples().clauses[::20]] + ["\n", "```", "  ", "。"]
    for _ in range(150):
        text = " ".join(rng.choices(pieces, k=rng.choice([1, 3, 8, 200])))
        edges = [edge for span in find_clauses(text, breaks) for edge in span]
        assert edges == sorted(edges)
        assert len(edges) <= 48
        assert all(text[a:b] == text[a:b].strip() != "" for a, b in find_clauses(text, breaks))
    conditional = (
        "If I ever pass the exam at the third attempt, I will be a pilot with my own plane."
    )
    assert find_clauses(conditional, breaks) == [(0, len(conditional))]


def test_the_probe_is_fitted_even_where_all_vectors_crowd_together():
    rng = np.random.default_rng(0)
    meant, crowding = rng.normal(size=(1500, 16)), np.geomspace(8, 1, 16)
    asked, gists = (unit((meant + rng.normal(size=meant.shape)) * crowding + 2) for _ in range(2))
    plain = np.eye(16, dtype=np.float32)

    def surprise(probe):
        odds = asked @ probe @ gists.T
        return np.mean(np.logaddexp.reduce(odds, axis=1) - odds.diagonal())

    assert surprise(fit_probe(asked, gists, plain)) < surprise(10 * plain)
