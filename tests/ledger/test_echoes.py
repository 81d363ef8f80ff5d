import pytest

from app.domain.ledger.erasure import UNREAD_REPLIES
from app.services.ledger import echoes
from tests.harness import ok, refused

CODE = "My locker code is 4417."


def talk(api, session, *texts, scope="ana"):
    """The user and the assistant take turns. Returns the ids."""
    turns = [
        {"content": text, "session_id": session, "role": ("user", "assistant")[n % 2]}
        for n, text in enumerate(texts)
    ]
    return [r["memory"]["id"] for r in api.batch([t | {"type": "message"} for t in turns], scope)]


def test_echoes_are_named_and_stay_unless_asked_for(api):
    talk(api, "before", "Pick a locker code.", "Try 4417 as a locker code.")
    turn, reply = talk(api, "s", CODE, "Got it, your locker code is 4417.")
    _, later = talk(api, "t", "What is my locker code?", "It's 4417.")
    talk(api, "s", CODE, "Got it, your locker code is 4417.", scope="ben")
    for dry_run in (True, False):
        answer = ok(api.forget(memory_ids=[turn], dry_run=dry_run))
        assert answer["erased"] == [turn]
        assert answer["receipt"]["surviving_echoes"] == [reply, later]
        assert answer["receipt"]["erased_echoes"] == []


def test_one_flag_erases_them_like_anything_else(api):
    turn, reply, *others = talk(api, "s", CODE, "Noted: 4417.", "Is it raining?", "It is dry.")
    edited = ok(api.edit({"id": reply}, content="I have made a note."))["id"]
    asked = {"memory_ids": [turn], "include_echoes": True}
    refused(api.new_key("read", "write").post("/v1/forget", json={"scope": "ana", **asked}), 403)
    for dry_run in (True, False):
        answer = ok(api.forget(**asked, dry_run=dry_run))
        assert (answer["erased"], answer["residue"]) == ([turn, reply, edited], 0)
        assert answer["receipt"]["erased_echoes"] == [reply]
        assert answer["receipt"]["surviving_echoes"] == []
    assert len(api.listed()) == len(others)
    assert reply in api.get("/v1/tombstones").text
    assert api.items("/v1/audit", scope="ana", subject_id=reply)[0]["action"] == "erased"


def test_deleting_one_memory_and_wiping_a_session_take_the_flag(api):
    fact = api.remember("I am allergic to peanuts.")
    _, reply = talk(api, "s", "A snack?", "Fruit, given your peanut allergy.")
    assert ok(api.erase(fact, params={"include_echoes": True}))["erased"] == [fact["id"], reply]
    own = talk(api, "t", CODE, "Your locker code is 4417.")
    _, reply = talk(api, "u", "And the locker?", "Its code is 4417.")
    body = {"scope": "ana", "user_requested": True, "include_echoes": True}
    erasure = ok(api.post("/v1/sessions/t/wipe", json=body))["erasure"]
    assert (erasure["erased"], erasure["receipt"]["erased_echoes"]) == ([*own, reply], [reply])


@pytest.mark.parametrize(
    ("told", "repeating", "unrelated"),
    [
        (
            CODE,
            [("Hi.", "4417 opens the locker.")],
            [
                ("Where is my parcel?", "Order 4417 has shipped."),
                ("How do I reset it?", "Hold the button to reset your locker code."),
                ("And the bike?", "Your bike code is 9921."),
            ],
        ),
        (
            "By the way, my wifi password is swordfish.",
            [("What is my wifi password?", "swordfish"), ("Hi.", "Your password is swordfish.")],
            [("Help.", "Change your wifi password often."), ("Dinner?", "Grill some swordfish.")],
        ),
        (
            "My sister is called Marta. Any gift ideas?",
            [("Who is coming?", "Your sister Marta is.")],
            [("Help.", "Here are gift ideas for your sister.")],
        ),
        (
            "Write to me at ana@example.org.",
            [("Done?", "I sent it to ana@example.org")],
            [("Done?", "I will write to you.")],
        ),
        (
            "I was diagnosed with diabetes last year.",
            [("Cake?", "As you were diagnosed with diabetes, go easy.")],
            [("What is insulin?", "A hormone that is used to treat diabetes.")],
        ),
        (
            "Ich wohne seit Mai in Leipzig.",
            [("Wo?", "Du wohnst seit Mai in Leipzig.")],
            [("Wo ist die Messe?", "Die Messe ist in Leipzig.")],
        ),
        (
            "我的储物柜密码是4417。",
            [("你好", "你的储物柜密码是4417。")],
            [("你好", "密码要保密。")],
        ),
        ("What is the capital of Peru?", [], [("Hi.", "The capital of Peru is Lima.")]),
    ],
)
def test_an_echo_has_the_news_and_not_just_the_topic(api, told, repeating, unrelated):
    turn, _ = talk(api, "first", told, "Sure, happy to help.")
    replies = [talk(api, f"s{n}", *pair)[1] for n, pair in enumerate([*repeating, *unrelated])]
    receipt = ok(api.forget(memory_ids=[turn], dry_run=True))["receipt"]
    assert receipt["surviving_echoes"] == replies[: len(repeating)]


def test_the_receipt_says_when_replies_went_unread(api, monkeypatch):
    monkeypatch.setattr(echoes, "_MOST_REPLIES", 1)
    turn, _, _, reply = talk(api, "s", CODE, "A locker is handy.", "Again?", "Locker code 4417.")
    receipt = ok(api.forget(memory_ids=[turn]))["receipt"]
    assert receipt["surviving_echoes"] == [reply]
    assert UNREAD_REPLIES in receipt["outside_reach"]
