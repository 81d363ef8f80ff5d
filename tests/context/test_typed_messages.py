"""A message as it was typed: long, short, idle, or one of a conversation under way."""

import json
import random

import pytest

from app.domain.recall.parts import parts_of
from app.domain.recall.passages import LONG, best_passage
from tests.harness import ok, refused

REPORT = "The quarterly report shows revenue grew while shipping costs fell. "
DENTIST, SHIPPING = "My dentist is Dr Okafor.", "Shipping costs are reported each quarter by Lena."
GATE = "We talked about the weather. " * 60 + "The gate code is 4417."
FORMATS = ["markdown", "plain", "xml", "json"]


def context(api, query, **fields):
    return ok(api.post("/v1/context", json={"scope": "ana", "query": query, **fields}))


def chat(api, session, *texts, **fields):
    roles = ("user", "assistant")
    messages = [{"role": roles[n % 2], "content": text} for n, text in enumerate(texts)]
    body = {"scope": "ana", "messages": messages, **fields}
    return api.post(f"/v1/sessions/{session}/messages", json=body)


@pytest.mark.parametrize("times", [2, 5, 140, 970])
def test_a_question_and_a_paste_each_find_their_own(api, times):
    api.batch([DENTIST, SHIPPING, "I grow tomatoes."])
    paste, asked = REPORT * times, "Who is my dentist? "
    for message in (paste + asked, asked + paste, paste[: 67 * (times // 2)] * 2 + asked):
        assert {DENTIST, SHIPPING} <= set(api.recall(message, abstain=True))
        assert DENTIST in context(api, message)["text"]
    assert api.recall(paste, abstain=True)[0] == SHIPPING


def test_a_question_in_the_middle_of_a_paste_is_found(api):
    api.remember(DENTIST)
    assert DENTIST in context(api, f"{REPORT * 50}Who is my dentist? {REPORT * 50}")["text"]


def test_what_cannot_be_stored_cannot_be_asked(api):
    assert "65536" in refused(api.ask("x " * 32769), 413)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("fields", [{}, {"pinned": True}, {"type": "message", "role": "user"}])
def test_a_long_memory_is_shown_by_the_passage_that_matched(api, format, fields):
    api.remember(GATE, **fields)
    text = context(api, "What is the gate code?", token_budget=100, format=format)["text"]
    assert "The gate code is 4417." in text
    assert text.count("weather") < 3


def test_recall_and_its_index_give_the_passage(api):
    api.batch([GATE, DENTIST])
    [found] = ok(api.ask("What is the gate code?", limit=1))["results"]
    assert (found["passage"], found["memory"]["content"]) == ("The gate code is 4417.", GATE)
    assert ok(api.ask("dentist"))["results"][0]["passage"] == DENTIST
    index = ok(api.post("/v1/recall/index", json={"scope": "ana", "query": "gate code"}))
    assert index["items"][0]["text"] == "The gate code is 4417."


def test_a_passage_is_found_by_meaning_where_no_word_is_shared(api):
    api.remember(REPORT * 40 + "The puppy chewed my slippers and barked at the postman. " * 8)
    assert "puppy" in ok(api.ask("canine mischief", abstain=False))["results"][0]["passage"]


def test_with_room_to_spare_a_leading_fact_is_whole(api):
    api.remember(GATE)
    assert GATE in context(api, "What is the gate code?")["text"]


@pytest.mark.parametrize("idle", ["sounds good", "Thanks!", "ok cool", "👍"])
def test_small_talk_gets_only_what_is_pinned(api, idle):
    chat(api, "s1", "I'm planning a trip to Porto in May.")
    chat(api, "s2", "The risotto was good. Cool, thanks.")
    api.remember("Never email on Sundays.", pinned=True, status="verified")
    answer = context(api, idle)
    assert (len(answer["memory_ids"]), answer["abstained"]) == (1, "low_alignment")
    assert "Sundays" in answer["text"]


def test_the_turns_that_the_caller_still_has_are_left_out(api):
    flat, asked = "My bike has a flat tyre.", "How do I fix a flat tyre?"
    chat(api, "now", flat, "Thanks!", asked)
    assert set(api.recall(asked)) == set(api.recall(asked, session_id="other")) == {flat, asked}
    assert api.recall(asked, session_id="now") == []
    assert api.recall(asked, session_id="now", turns_in_prompt=3) == []
    assert api.recall(asked, session_id="now", turns_in_prompt=2) == [flat]
    assert context(api, asked, session_id="now")["text"] == ""
    assert "session_id" in refused(api.ask(asked, turns_in_prompt=2), 422)


def test_an_old_value_is_marked_while_its_successor_is_in_the_prompt(api):
    api.tell(("2025-01-10", "I live in Leeds."))
    chat(api, "now", "I moved to Bristol.")
    text = context(api, "Where do I live?", session_id="now")["text"]
    assert text == "- [1] 2025-01-10 (outdated) user: I live in Leeds."


@pytest.mark.parametrize(
    ("before", "follow_up"),
    [
        (("I need to see my dentist.", "I can book that."), "what was his name again?"),
        (("My tooth hurts.", "Shall I ring your dentist?"), "yes please"),
    ],
)
def test_a_follow_up_is_read_with_the_turns_before_it(api, before, follow_up):
    api.batch([DENTIST, SHIPPING, "My plumber's name is Joe."])
    chat(api, "now", *before)

    def score(**fields):
        results = ok(api.ask(follow_up, **fields))["results"]
        return sum(r["score"] for r in results if r["memory"]["content"] == DENTIST)

    assert score(session_id="now") > score() + 0.1
    assert DENTIST in context(api, follow_up, session_id="now")["text"]


def test_results_under_a_score_are_left_out(api):
    api.batch([DENTIST, SHIPPING])
    first, second = ok(api.ask("Who is my dentist?"))["results"]
    between = (first["score"] + second["score"]) / 2
    assert api.recall("Who is my dentist?", min_score=between) == [DENTIST]
    assert len(context(api, "Who is my dentist?", min_score=between)["memory_ids"]) == 1
    assert context(api, "Who is my dentist?", min_score=1)["text"] == ""
    assert "min_score" in refused(api.ask("dentist", min_score=2), 422)


def test_a_chat_turn_takes_one_call_and_one_embedding(service, api, monkeypatch):
    chat(api, "before", "I'm allergic to peanuts, by the way. Can you fix my CV?")
    monkeypatch.setattr(service.runtime.models.embedder, "embed_query", None)
    answer = ok(chat(api, "now", "order me some pad thai", context={"format": "json"}))
    assert answer["results"][0]["outcome"] == "created"
    [entry] = json.loads(answer["context"]["text"])
    assert entry["text"].startswith("I'm allergic to peanuts")


def test_a_context_with_messages_is_optional_and_needs_read(api):
    assert ok(chat(api, "s", DENTIST))["context"] is None
    assert "read" in refused(chat(api.new_key("write"), "s", SHIPPING, context={}), 403)
    assert "query" in refused(chat(api, "s", SHIPPING, context={"query": "x"}), 422)
    assert "bad" in refused(chat(api, "s", SHIPPING, context={"filters": {"bad": 1}}), 422)
    assert api.listed() == [DENTIST]
    asked = ok(chat(api, "s", "Who is my dentist?", context={"turns_in_prompt": 0}))
    assert DENTIST in asked["context"]["text"]
    assert "Who is" not in asked["context"]["text"]
    reply = {"scope": "ana", "messages": [{"role": "assistant", "content": "Hm."}], "context": {}}
    assert ok(api.post("/v1/sessions/s/messages", json=reply))["context"] is None


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_shows_the_subject(api, format):
    api.remember("Allergic to nuts.", subject="daughter Mia")
    assert "daughter Mia" in context(api, "nut allergy", format=format)["text"]


def test_a_subject_cannot_close_its_marks(api):
    api.remember("Allergic to nuts.", subject="Mia) [2] <b>, x", occurred_at="2025-01-10")
    text = context(api, "nut allergy", format="plain")["text"]
    assert text == "[1] 2025-01-10 (draft, about Mia 2 <b> x) Allergic to nuts."


def test_of_two_equal_answers_the_later_comes_first(keywords_only):
    api, said = keywords_only.new_tenant(), "The dashboard loads in {} ms on the staging server."
    earlier, later = said.format(300), said.format(250) + " Not bad."
    api.tell(("2025-01-10", earlier), ("2025-01-11", later), ("2025-09-01", REPORT))
    assert api.recall("How fast does the dashboard load?")[:2] == [later, earlier]


def test_parts_and_passages_are_bounded_pieces_of_any_text():
    rng = random.Random(0)
    pieces = [REPORT, "Who? ", "\n", " ", "İİ", "门码。", "gate", "x" * 700, "code. ", "…"]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.choice([1, 4, 30, 400]))) + "."
        parts = parts_of(text)
        assert 1 <= len(parts) <= 5
        assert all(0 < len(part.text) <= 600 for part in parts)
        start, stop = best_passage(text, {"gat": 0.5, "门码": 0.3, "x": 0.2}, rng.random())
        assert 0 <= start < stop <= len(text)
        assert stop - start <= LONG
