"""Wherever a memory's text is shown, so is whom it is about, and its day is the scope's."""

import io
import zipfile

import pytest

from tests.harness import eventually, ok

NUTS = "I am allergic to nuts."


@pytest.fixture(autouse=True)
def allergy(api):
    api.set_policy("ana", timezone="America/Los_Angeles")
    when = "2025-03-02T02:00:00Z"
    return api.remember(NUTS, subject="Mia", occurred_at=when, session_id="s", pinned=True)


def get(api, path, **params):
    response = api.get(f"/v1{path}", params={"scope": "ana", **params})
    assert response.is_success, response.text
    return response


@pytest.mark.parametrize(
    ("asked", "day"), [({}, "2025-03-01"), ({"timezone": "Asia/Tokyo"}, "2025-03-02")]
)
def test_the_index_the_context_and_the_export_agree(api, asked, day):
    question = {"scope": "ana", "query": "nut allergy", **asked}
    [entry] = ok(api.post("/v1/recall/index", json=question))["items"]
    assert (entry["date"], entry["text"]) == (day, f"(about Mia) {NUTS}")
    assert day in ok(api.post("/v1/context", json=question))["text"]
    exported = get(api, "/export", format="markdown", **asked).text
    assert f"**{day}** (fact, draft, pinned, about Mia)" in exported


def test_a_subject_stays_text_and_leaves_room_for_the_memory(api, allergy):
    ok(api.edit(allergy, subject="Mia\n# <b>" + " and Bo" * 30))
    assert "\n# <b>" not in get(api, "/export", format="markdown").text
    [entry] = ok(api.post("/v1/recall/index", json={"scope": "ana", "query": "nuts"}))["items"]
    assert "allergic" in entry["text"]


def test_a_vault(api, allergy):
    with zipfile.ZipFile(io.BytesIO(get(api, "/export", format="obsidian").content)) as vault:
        note = vault.read(f"memories/{allergy['chain_id']}.md").decode()
    assert '"subject": "Mia"' in note
    assert '"occurred_at": "2025-03-01T18:00:00-08:00"' in note


def test_a_sessions_summary_keeps_peoples_facts_apart(api):
    api.remember(NUTS, subject="Bo", session_id="s")
    learned = get(api, "/sessions/s/summary").json()["learned"]
    assert [(one["subject"], one["text"]) for one in learned] == [("Mia", NUTS), ("Bo", NUTS)]


def test_texts_for_a_prompt_have_the_scopes_days(api):
    when = {"occurred_at": "2025-03-02T03:00:00Z"}
    api.remember("Always answer in French.", type="procedure", status="verified", **when)
    api.remember("I am allergic to kiwi.", type="message", role="user", session_id="s", **when)
    eventually(lambda: not api.stats()["pending_index"])
    for path in ("/sessions/s/view", "/briefing", "/procedures/prompt", "/profile/prompt"):
        text = get(api, path).json()["text"]
        assert ("2025-03-01" in text, "2025-03-02" in text) == (True, False), path


def test_the_profile_does_not_make_it_the_owners(api):
    eventually(lambda: not api.stats()["pending_index"])
    profile = get(api, "/profile").json()
    assert profile["narrative"] == "1 memory, on 2025-03-01."
    assert profile["traits"] == profile["statements"] == []
    assert [moment["subject"] for moment in profile["mattered_most"]] == ["Mia"]


def test_a_conflicts_question(api):
    api.remember("I am not allergic to nuts.", subject="Mia")
    [conflict] = api.items("/v1/conflicts", scope="ana")
    assert conflict["question"].count("nuts” (about Mia)") == 2
