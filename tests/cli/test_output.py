import os
from contextlib import closing

from tests.harness import Api


def test_tables_say_whom_a_memory_is_about_and_use_the_scopes_zone(cli):
    cli.remember("The gate code is 4417.", "--at", "2025-03-02T02:00:00Z")
    plain = cli("list").stdout
    assert "2025-03-02 02:00  The gate" in plain
    assert "ABOUT" not in plain

    with closing(Api(os.environ["RECOLLECT_URL"], os.environ["RECOLLECT_API_KEY"])) as api:
        api.set_policy("default", timezone="America/Los_Angeles")
    labels = ("--subject", "Mia", "--at", "2025-03-02T02:00:00Z", "--session", "s")
    id = cli.remember("I am allergic to nuts.", *labels)
    cli("review", "enrol", id)
    for command in (["list"], ["show", id], ["history", id]):
        assert "2025-03-01 18:00 PST" in cli(*command).stdout
    due = ["review", "due", "--now", "2100-01-01"]
    for command in (["list"], ["history", id], ["recall", "nuts"], ["sessions", "s"], due):
        assert "Mia " in cli(*command).stdout
