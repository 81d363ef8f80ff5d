from datetime import datetime, timedelta

import pytest

from tests.harness import ok, refused


def curve(api, memory, **params):
    return api.get(f"/v1/memories/{memory['id']}/strength", params=params)


def test_the_curve_is_the_strength_that_recall_would_see(api):
    memory = api.remember("I keep bees.")
    answer = ok(curve(api, memory, days=10))
    first, *_, last = points = answer["points"]
    assert first == {"at": memory["created_at"], "strength": 1}
    ahead = datetime.fromisoformat(last["at"]) - datetime.fromisoformat(answer["now"]["at"])
    assert ahead == timedelta(days=10)
    for point in points[20::20]:
        [result] = ok(api.ask("bees", now=point["at"], reinforce=False))["results"]
        assert result["memory"]["strength"] == point["strength"] < 1


def test_it_follows_the_policy_and_starts_at_the_last_use(api):
    memory = api.remember("I keep bees.")
    used = api.remember("I keep bees.")["usage"]["last_used_at"]
    api.set_policy("ana", decay_per_hour={"fact": 0})
    points = ok(curve(api, memory))["points"]
    assert points[0]["at"] == used
    assert {point["strength"] for point in points} == {1}


@pytest.mark.parametrize("days", [0, 3651, "soon"])
def test_days_are_bounded(api, days):
    assert "days" in refused(curve(api, api.remember("I keep bees."), days=days), 422)


def test_it_needs_read_on_the_scope(service, api):
    memory = api.remember("I keep bees.")
    assert "`read`" in refused(curve(api.new_key("write"), memory), 403)
    refused(curve(api.new_key("read", scope="ben"), memory), 404)
    refused(curve(service.new_tenant(), memory), 404)
