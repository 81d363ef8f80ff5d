import pytest

from tests.harness import ok, refused

LISBON, OSLO = {"latitude": 38.72, "longitude": -9.14}, {"latitude": 59.91, "longitude": 10.75}


@pytest.fixture
def walks(api):
    def walk(n, vector, place, valence):
        media = {"vector": vector, "model": "m", "ref": f"file{n}"}
        senses = {
            "image": media,
            "audio": media,
            "place": place,
            "emotion": {"valence": valence, "intensity": 0.8},
        }
        return api.remember("A walk by the water.", occurred_at=f"202{n}-06-01", **senses)

    return [
        walk(1, [1, 0], LISBON, 0.9),
        walk(2, [0, 2], OSLO, -0.9),
        api.remember("A happy walk in Lisbon."),
    ]


def ids(api, query, **fields):
    return [result["memory"]["id"] for result in ok(api.ask(query, **fields))["results"]]


@pytest.mark.parametrize(
    ("cue", "best"),
    [
        ({"image": {"vector": [3, 0.1], "model": "m"}}, 0),
        ({"audio": {"vector": [0.1, 1], "model": "m"}}, 1),
        ({"place": {"latitude": 38.7, "longitude": -9.15}}, 0),
        ({"emotion": {"valence": -1}}, 1),
        ({"around": {"at": "2021-06-01T10:00:00Z"}}, 0),
    ],
)
def test_a_cue_ranks_with_text_or_alone(api, walks, cue, best):
    assert ids(api, "walk", **cue)[0] == walks[best]["id"]
    assert ids(api, None, **cue)[0] == walks[best]["id"]
    assert walks[best]["id"] not in ids(api, None, filters={"id": {"ne": walks[best]["id"]}}, **cue)


def test_what_was_not_given_is_absent(api, walks):
    assert [walks[2][name] for name in ("image", "audio", "place", "emotion")] == [None] * 4
    assert ids(api, None, place=LISBON) == [walks[0]["id"]]
    for other in ({"vector": [1, 0]}, {"vector": [1, 0, 0], "model": "m"}):
        assert ids(api, None, image=other) == []
    assert api.listed(filters='{"emotion.valence": {"lt": 0}}') == ["A walk by the water."]


def test_a_correction_keeps_them_and_an_erasure_takes_them(service, api, walks):
    newer = ok(api.edit(walks[0], content="A run by the water."))
    assert (newer["image"], newer["place"]) == (
        {"ref": "file1", "model": "m", "dimensions": 2},
        LISBON,
    )
    assert ids(api, None, image={"vector": [1, 0], "model": "m"}) == [newer["id"]]
    ok(api.forget(all=True))
    assert service.rows_of(api)["media_vectors"] == []


def test_the_same_words_with_another_picture_are_another_memory(api):
    outcomes = [ok(api.write("A photo.", image={"ref": ref}))["outcome"] for ref in "ab"]
    assert outcomes == ["created", "created"]


def test_bad_values_are_named(api):
    assert "zeros" in refused(api.write("A photo.", image={"vector": [0, 0]}), 422)
    assert "latitude" in refused(api.write("A place.", place={"latitude": 91, "longitude": 0}), 422)
    assert "query" in refused(api.ask(None), 422)
