import pytest

from tests.samples import A_MOVE, AN_ALLERGY


@pytest.fixture
def cli(shell, service, api, monkeypatch):
    for name, value in {"URL": service.url, "API_KEY": api.key, "SCOPE": "ana"}.items():
        monkeypatch.setenv(f"RECOLLECT_{name}", value)
    return shell


def test_statements_are_listed_and_set(cli, api):
    api.tell(*A_MOVE, AN_ALLERGY)

    def listed(*options):
        return {one["text"]: one["id"] for one in cli.json("statements", "list", *options)["items"]}

    assert list(listed("--topic", "location", "--about", "user")) == ["I moved to Bristol."]
    assert list(listed("--as-of", "2025-02-01")) == ["I live in Leeds."]
    assert "outdated  I live in Leeds." in cli("statements", "list", "--include-outdated").stdout
    assert "allergy" in cli("statements", "list", "--topic", "nope", code=5).stderr

    [id] = listed("--kind", "constraint").values()
    cli("--readonly", "statements", "set", id, "dismissed", code=4)
    assert "dismissed" in cli("statements", "set", id, "dismissed").stdout
    assert listed("--kind", "constraint") == {}
    api.set_policy(require_user_requested=True)
    cli("statements", "set", id, "current", code=4)
    assert cli.json("statements", "set", id, "current", "--user-requested")["state"] == "current"


def test_recall_and_the_graph_mark_what_is_outdated(cli, api):
    api.tell(A_MOVE[0])
    assert "OUTDATED" not in cli("recall", "Leeds").stdout
    [bristol] = api.tell(A_MOVE[1])
    heading, *rows = cli("recall", "Leeds").stdout.splitlines()
    [row] = (row for row in rows if "Leeds" in row)
    assert row[heading.index("OUTDATED") :] == f"I live in Leeds.  {bristol['id']}"
    assert cli("graph").stdout.count("(outdated)") == 1
