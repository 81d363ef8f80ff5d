import pytest

from tests.harness import ok


@pytest.fixture(autouse=True)
def allergy(api):
    api.set_policy("ana", timezone="America/Los_Angeles")
    return api.remember("Allergic to nuts.", subject="Mia", occurred_at="2025-03-02T02:00:00Z")


@pytest.mark.parametrize(
    ("asked", "day", "weekday"),
    [({}, "2025-03-01", "Saturday"), ({"timezone": "Asia/Tokyo"}, "2025-03-02", "Sunday")],
)
def test_an_answer_has_one_zone_throughout(api, provider, asked, day, weekday):
    provider.will({"answer": f"You said so on {weekday}.", "citations": [1]})
    body = {"scope": "ana", "query": "nut allergy", "now": "2025-03-02T03:00:00Z", **asked}
    assert ok(api.post("/v1/ask", json=body))["unsupported"] == []
    data = provider.calls[0].data
    assert data["today"] == data["memories"][0]["date"] == day


def test_what_a_model_makes_of_a_memory_keeps_its_subject(api, provider, reflect, allergy):
    provider.will({"fact": "Cannot eat nuts.", "pattern": "", "principle": ""})
    [id] = reflect("distill", memory_ids=[allergy["id"]])["memory_ids"]
    note = provider.calls[0].data["note"]
    assert (note["subject"], note["date"]) == ("Mia", "2025-03-01")
    assert api.fetch({"id": id})["subject"] == "Mia"
