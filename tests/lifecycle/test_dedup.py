import pytest

from tests.harness import ok

SAID = "I don't drink the green tea."


@pytest.mark.parametrize(
    "again",
    ["i DON’T  drink the green tea", "I do not drink the green tea!", "I don't drink green tea."],
)
@pytest.mark.parametrize("index", ["now", "background"])
def test_a_repeat_or_a_rewording_reinforces(api, again, index):
    first, second = api.batch([SAID, {"content": again, "tags": ["x"]}], index=index)
    assert (second["outcome"], second["memory"]["id"]) == ("reinforced", first["memory"]["id"])
    assert (second["memory"]["content"], second["memory"]["tags"]) == (SAID, ["x"])


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The offset is -5", "The offset is 5"),
        ("No, deploy on Friday", "No deploy on Friday"),
        ("Don't. Stop the migration.", "Don't stop the migration."),
        ("Limit is 10 MB", "Limit is 10 Mb"),
        ("The code is aBc9Xz", "The code is ABC9xZ"),
        ("Path is /srv/Data", "Path is /srv/data"),
        ("if x:\n  a()\n  b()", "if x:\n  a()\nb()"),
        ("I write C", "I write C++"),
        ("Ana owes Ben money.", "Ben owes Ana money."),
        ("I drink green tea.", "I don't drink green tea."),
    ],
)
def test_what_differs_is_never_merged(api, a, b):
    api.batch([a, b])
    api.maintain()
    assert api.listed() == [b, a]


@pytest.mark.parametrize(
    "field",
    [
        *({name: "x"} for name in ("namespace", "speaker", "key", "subject")),
        {"type": "preference"},
        {"metadata": {"order": 1}},
        {"occurred_at": "2020-01-01"},
    ],
)
def test_merging_crosses_no_boundary(api, field):
    api.batch([SAID, {"content": SAID} | field])
    api.maintain("dedup")
    assert api.listed() == [SAID, SAID]


def test_turns_are_not_merged(api):
    api.batch([{"content": SAID, "type": "message", "session_id": "s"}] * 2)
    api.maintain("dedup")
    assert api.listed() == [SAID, SAID]


def merged_pair(api):
    lesser = api.remember(SAID, importance=0.2, tags=["a"])
    better = api.remember("I don't drink green tea.", importance=0.9, tags=["b"])
    assert api.maintain("dedup", dry_run=True)["dedup"]["memory_ids"] == [lesser["id"]]
    assert api.maintain("dedup")["dedup"]["memory_ids"] == [lesser["id"]]
    return api.fetch(lesser), api.fetch(better)


def test_the_better_one_survives_with_the_labels_of_both(api):
    lesser, better = merged_pair(api)
    assert (lesser["archive_reason"], lesser["merged_into"]) == ("duplicate", better["id"])
    assert (better["tags"], better["usage"]["reinforcements"]) == (["b", "a"], 1)


def test_use_counts_towards_surviving(api):
    used = api.batch([{"content": SAID, "importance": 0.3}] * 15)[0]["memory"]
    api.remember(SAID, "guest", importance=0.6)
    ok(api.post("/v1/scopes/merge", json={"scope": "guest", "into": "ana"}))
    api.maintain("dedup")
    assert [memory["id"] for memory in api.items("/v1/memories", scope="ana")] == [used["id"]]


def test_erasing_a_survivor_takes_its_duplicates_unless_they_were_restored(api):
    lesser, better = merged_pair(api)
    assert len(ok(api.forget(memory_ids=[better["id"]], dry_run=True))["erased"]) == 2
    ok(api.edit(lesser, status="draft"))
    assert ok(api.erase(better))["erased"] == [better["id"]]


def test_merging_is_not_transitive(api):
    # The middle one says the same as each of the others, which differ from one another.
    api.remember("I met a plumber today.", importance=0.1)
    api.remember("I met plumber today.", importance=0.5)
    api.maintain("dedup")
    api.remember("I met the plumber today.", importance=0.9)
    api.maintain("dedup")
    assert api.listed() == ["I met the plumber today.", "I met plumber today."]


def test_a_pinned_memory_is_never_the_one_to_go(api):
    api.remember(SAID, importance=0.2, pinned=True)
    api.remember("I don't drink green tea.", importance=0.9)
    api.maintain("dedup")
    assert api.listed() == [SAID]


def test_an_edit_that_makes_a_duplicate_is_noticed(api):
    api.remember(SAID)
    other = api.remember(SAID, subject="x")
    api.maintain("dedup")
    ok(api.edit(other, subject=None))
    assert api.maintain("dedup")["dedup"]["archived"] == 1


def test_missing_fingerprints_are_filled_in(service, api):
    api.remember(SAID)
    service.sql("UPDATE memories SET fingerprint = NULL WHERE tenant_id = %s", api.tenant_id)
    api.remember(SAID)
    ok(api.post("/v1/reindex", json={"scope": "ana", "indexes": ["fingerprints"], "wait": True}))
    api.maintain("dedup")
    assert api.listed() == [SAID]


def test_a_correction_that_makes_a_duplicate_is_noticed(api):
    api.remember("Buy oat milk")
    ok(api.edit(api.remember("Buy oat mlik"), content="Buy oat milk"))
    api.maintain("dedup")
    assert api.listed() == ["Buy oat milk"]


def test_erasing_a_duplicate_takes_the_survivor_that_has_its_labels(api):
    lesser, better = merged_pair(api)
    assert ok(api.erase(lesser))["erased"] == [lesser["id"], better["id"]]


def test_retention_gives_each_duplicate_its_own_period(service, api):
    lesser, better = merged_pair(api)
    service.sql("UPDATE memories SET created_at = '2020-01-01' WHERE id = %s", better["id"])
    api.set_policy(retention_days={"fact": 30})
    assert api.maintain("expire")["expire"]["memory_ids"] == [better["id"]]
    assert api.fetch(lesser)["status"] == "draft"
