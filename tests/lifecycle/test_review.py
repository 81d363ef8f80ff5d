import pytest

from tests.harness import ok, refused


def enrol(api, memory):
    return api.post("/v1/srs/cards", json={"memory_id": memory["id"]})


def review(api, memory, quality, **fields):
    return api.post(
        "/v1/srs/reviews", json={"memory_id": memory["id"], "quality": quality, **fields}
    )


@pytest.fixture
def memory(api):
    memory = api.remember("Lisbon is the capital of Portugal.")
    card = ok(enrol(api, memory))
    assert (card["repetitions"], card["interval_days"], card["ease"]) == (0, 0, 2.5)
    return memory


@pytest.mark.parametrize(
    ("qualities", "intervals", "ease"),
    [
        ([4, 4, 4, 4], [1, 6, 15, 38], 2.5),
        ([5, 5, 5], [1, 6, 16], 2.8),
        ([4, 4, 2, 4, 4], [1, 6, 1, 1, 6], 2.18),
        ([0, 0, 0, 3, 3, 3], [1, 1, 1, 1, 6, 8], 1.3),
    ],
)
def test_intervals_follow_sm2(api, memory, qualities, intervals, ease):
    cards = [ok(review(api, memory, quality)) for quality in qualities]
    assert ([card["interval_days"] for card in cards], cards[-1]["ease"]) == (intervals, ease)
    assert ok(enrol(api, memory)) == cards[-1]
    assert [r["quality"] for r in api.items("/v1/srs/reviews", scope="ana")] == qualities[::-1]
    assert api.fetch(memory)["usage"]["reinforcements"] == sum(q >= 3 for q in qualities)


def test_due_cards_come_longest_overdue_first(api, memory):
    others = [result["memory"] for result in api.batch(["Oslo is cold.", "Lima is dry."])]
    for other, day in zip(others, ("2025-01-05", "2025-01-01"), strict=True):
        ok(enrol(api, other))
        ok(review(api, other, 5, reviewed_at=day))
    assert [c["memory_id"] for c in api.items("/v1/srs/due", scope="ana", now="2025-01-02")] == [
        others[1]["id"]
    ]
    first = ok(api.get("/v1/srs/due", params={"scope": "ana", "limit": 2}))
    rest = api.items("/v1/srs/due", scope="ana", cursor=first["next_cursor"])
    due = [card["memory"]["content"] for card in first["items"] + rest]
    assert due == ["Lima is dry.", "Oslo is cold.", memory["content"]]
    assert api.maintain("srs")["srs"]["found"] == 3


def test_all_above_an_importance_can_be_enrolled(api):
    api.batch([{"content": f"Fact {n}.", "importance": n / 10} for n in range(10)])
    body = {"scope": "ana", "min_importance": 0.7}
    assert [ok(api.post("/v1/srs/cards/batch", json=body))["enrolled"] for _ in "12"] == [3, 0]
    assert len(api.items("/v1/srs/cards", scope="ana")) == 3


def test_a_card_follows_a_correction_and_goes_with_an_erasure(service, api, memory):
    ok(review(api, memory, 4))
    newer = ok(api.edit(memory, content="Lisbon is Portugal's capital city."))
    assert ok(review(api, newer, 4))["interval_days"] == 6
    assert newer["id"] in refused(review(api, memory, 4), 409)
    assert len(api.items("/v1/srs/reviews", scope="ana", memory_id=newer["id"])) == 2
    ok(api.erase(newer))
    assert (service.rows_of(api)["cards"], service.rows_of(api)["reviews"]) == ([], [])


def test_leaving_keeps_the_memory(api, memory):
    ok(api.delete(f"/v1/srs/cards/{memory['id']}"))
    assert (api.items("/v1/srs/due", scope="ana"), api.listed()) == ([], [memory["content"]])
    assert "no card" in refused(review(api, memory, 4), 404)


def test_bad_reviews_are_refused_and_far_dates_are_not(api, memory):
    for quality in (-1, 6, 2.5):
        assert "quality" in refused(review(api, memory, quality), 422)
    refused(review(api.new_key("read"), memory, 4), 403)
    assert ok(review(api, memory, 5, reviewed_at="9999-12-31"))["due_at"].startswith("9999")
