"""Our own blocks, sent back through each way in."""

import json

import pytest

from tests.harness import ok

FORMATS = ("markdown", "plain", "xml", "json")
CODE, QUESTION = "My locker code is 4417.", "What is my locker code?"


def say(api, *messages, session="s"):
    body = {"scope": "ana", "messages": [{"role": r, "content": c} for r, c in messages]}
    return ok(api.post(f"/v1/sessions/{session}/messages", json=body))["results"]


def context(api, format="markdown", **fields):
    body = {"scope": "ana", "query": QUESTION, "format": format, **fields}
    return ok(api.post("/v1/context", json=body))


@pytest.mark.parametrize("format", FORMATS)
def test_a_block_is_left_out_so_erasure_leaves_no_copy(api, format):
    [first] = say(api, ("user", CODE))
    block = context(api, format)["text"]
    parts = [{"type": "text", "text": text} for text in (block, QUESTION)]
    results = say(
        api,
        ("system", block),
        *(("user", f"{block}{gap}{QUESTION}") for gap in ("\n\n", "\r\n", " ", "")),
        ("user", parts),
        ("assistant", f"I recall: {block}\nAnything else?"),
        ("user", f"{block}\n{QUESTION}\n{block}"),
        session="t",
    )
    assert results[0]["outcome"] == "skipped"
    assert "context block" in results[0]["reason"]
    stored = [result["memory"]["content"] for result in results[1:]]
    assert stored == [*[QUESTION] * 5, "I recall: Anything else?", QUESTION]
    assert [result["blocks_removed"] for result in results] == [1] * 7 + [2]

    ok(api.erase(first["memory"]))
    assert "4417." not in api.get("/v1/export", params={"scope": "ana"}).text
    # The prompt was made before the erasure, and is stored after it.
    [late] = say(api, ("user", f"{block}\nForget that code."))
    assert late["memory"]["content"] == "Forget that code."


@pytest.mark.parametrize("format", FORMATS)
def test_every_kind_of_block_is_recognised(api, format):
    api.remember("Never email on Sundays.", pinned=True, status="verified")
    api.remember("Answer in French.", type="procedure", status="verified")
    api.remember("We use Postgres <16> for billing.\nAsk @ana.", type="decision")
    api.tell(("2025-03-01", "I am allergic to peanuts. The weather is odd. I live in Ghent."))
    say(api, ("user", "Please fix the login bug."), ("assistant", "I fixed it. Next, add tests."))
    shown = {"scope": "ana", "format": format}
    paths = ("profile/prompt", "procedures/prompt", "briefing", "sessions/s/view")
    answers = [
        context(api, format, query=None, include_rules=True, include_profile=True),
        context(api, format, query="Suggest a snack with peanuts."),
        *(ok(api.get(f"/v1/{path}", params=shown)) for path in paths),
        ok(api.get("/v1/briefing", params=shown | {"format": "claude_md"})),
    ]
    for block in (answer["text"] for answer in answers):
        [result] = say(api, ("user", f"Hello.\n{block}\nGo on."), session="t")
        assert (result["memory"]["content"], result["blocks_removed"]) == ("Hello.\nGo on.", 1)
    [result] = say(api, ("tool", json.dumps(answers[0])), session="t")
    assert json.loads(result["memory"]["content"]) == answers[0] | {"text": ""}


def test_every_way_in_leaves_it_out(api):
    api.remember(CODE)
    text = f"{context(api)['text']}\nI swim on Mondays."
    assert api.remember(text, type="message")["content"] == "I swim on Mondays."
    assert api.batch([text])[0]["memory"]["content"] == "I swim on Mondays."
    added = api.post(
        "/compat/mem0/v3/memories/add/",
        json={"user_id": "ana", "messages": [{"role": "user", "content": text}]},
        headers={"Authorization": f"Token {api.key}"},
    )
    assert (ok(added)["results"][0]["memory"], ok(added)["blocks_removed"]) == (
        "I swim on Mondays.",
        1,
    )


def test_a_block_may_show_an_earlier_message_of_its_own_batch(api):
    results = say(api, ("user", CODE), ("user", f"- [1] 2025-03-01 user: {CODE}\n{QUESTION}"))
    assert results[1]["memory"]["content"] == QUESTION


def test_a_dated_list_loses_nothing(api):
    api.remember("Went to the market.", occurred_at="2025-03-01")
    diary = "- [1] 2025-03-01 Went to the market.\n- [2] 2025-03-02 (draft) Letter to the bank"
    for result in (*say(api, ("user", diary)), *say(api, ("user", diary), session="t")):
        assert (result["memory"]["content"], result["blocks_removed"]) == (diary, 0)


def test_a_key_that_cannot_read_learns_nothing_from_half_a_guess(api):
    say(api, ("user", CODE))
    block, writer = context(api)["text"], api.new_key("write")
    assert [say(writer, ("user", text))[0]["blocks_removed"] for text in (block[:-3], block)] == [
        0,
        1,
    ]


def test_a_restore_stays_whole_and_erasure_names_a_block_that_was_kept(api):
    [first] = say(api, ("user", CODE))
    text = f"{context(api, 'xml')['text']}\n{QUESTION}"
    kept = ok(api.edit(api.remember(text, gate=False), session_id="s", role="user"))
    export = api.get("/v1/export", params={"scope": "ana"}).content
    ok(api.post("/v1/import", params={"scope": "copy", "wait": True}, content=export))
    assert api.listed("copy") == [text, CODE]
    assert ok(api.erase(first["memory"]))["receipt"]["surviving_echoes"] == [kept["id"]]
