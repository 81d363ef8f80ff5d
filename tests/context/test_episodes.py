from datetime import UTC, datetime, timedelta

import pytest

from tests.harness import ok

COOKING = [
    "The risotto needs arborio rice and hot stock.",
    "Stir the risotto until the rice is creamy.",
    "Add parmesan and butter to the risotto.",
    "Mushrooms go well in a creamy risotto.",
    "Serve the risotto with more parmesan.",
]
DATABASE = [
    "The Postgres query scans the whole orders table.",
    "An index on the orders table would speed up the query.",
    "Postgres now uses the new index for that query.",
    "Vacuum the orders table in Postgres after the backfill.",
    "The query on orders takes 4 ms with the index.",
]


@pytest.fixture(scope="module")
def api(service):
    api, start = service.new_tenant(), datetime(2025, 1, 1, tzinfo=UTC)
    times = [*(start + timedelta(minutes=n) for n in range(10)), start + timedelta(days=1)]
    texts = [*COOKING, *DATABASE, "The orders query is slow again."]
    api.batch(
        [
            {"content": text, "occurred_at": at.isoformat()}
            for text, at in zip(texts, times, strict=True)
        ]
    )
    return api


def episodes(api, **params):
    return ok(api.get("/v1/episodes", params={"scope": "ana", **params}))["items"]


@pytest.mark.parametrize("method", ["sequential", "spectral", "modularity", "conductance"])
def test_a_timeline_splits_at_a_pause_and_at_a_change_of_subject(api, method):
    found = episodes(api, method=method)
    assert [len(episode["memory_ids"]) for episode in found] == [5, 5, 1]
    assert found[0]["themes"][0] == "risotto"
    assert episodes(api, method=method, scope="nobody") == []


def test_the_pause_can_be_set(api):
    assert [len(episode["memory_ids"]) for episode in episodes(api, gap_minutes=2000)] == [5, 6]
