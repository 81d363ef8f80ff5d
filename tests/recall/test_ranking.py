"""Reading a turn in its conversation, and a query for what it asks."""

import pytest

from tests.harness import ok


@pytest.fixture(params=["service", "keywords_only"])
def api(request):
    return request.getfixturevalue(request.param).new_tenant()


def turn(content, speaker="Ana", session="s", at="2024-03-01", **fields):
    said = {"type": "message", "speaker": speaker, "session_id": session, "occurred_at": at}
    return {"content": content, **said, **fields}


CHAT = [
    turn("Where did you go on holiday?", "Ben", at="2024-03-01T10:00:00"),
    turn("Lisbon, with my cousin.", at="2024-03-01T10:01:00"),
    turn("My bike has a flat tyre.", session="other"),
    turn("Porto has a fine bridge.", session="other"),
]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (1, 2, 0, 3)])
def test_an_answer_is_found_by_its_question_however_they_arrive(api, order):
    api.batch([CHAT[n] for n in order])
    assert api.recall("Where did Ana go on holiday?", abstain=True)[0] == "Lisbon, with my cousin."


def test_a_filtered_turn_is_still_context_but_a_hidden_one_is_not(api):
    question, *_ = api.batch(CHAT)

    def context():
        results = ok(api.ask("holiday", filters={"speaker": "Ana"}, explain=True, abstain=False))
        return max((result["signals"]["context"] for result in results["results"]), default=0)

    assert context() > 2
    ok(api.edit(question["memory"], status="archived"))
    assert context() < 1


@pytest.mark.parametrize(("name", "pet"), [("Ana", "Tib"), ("Dr Okafor", "Zog"), ("Will", "Pim")])
def test_the_speaker_asked_about_comes_first(api, name, pet):
    owners = {"Ana": "Tib", "Dr. Ben Okafor": "Zog", "Will": "Pim"}
    api.batch([turn(f"I adopted {pet}.", who, session=who) for who, pet in owners.items()])
    assert api.recall(f"What pet did {name} adopt?")[0] == f"I adopted {pet}."


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("last Tuesday", "2024-06-11"),
        ("in May", "2024-05-20"),
        ("two weeks ago", "2024-06-01"),
        ("on 3 March 2023", "2023-03-03"),
    ],
)
@pytest.mark.parametrize(
    "kind", [turn, lambda content, session, at: {"content": content, "occurred_at": at}]
)
def test_a_date_picks_among_like_memories(api, words, day, kind):
    days = ["2023-03-03", "2024-05-20", "2024-06-01", "2024-06-11", "2024-06-14"]
    api.batch([kind("We fixed the fence.", session=at, at=at) for at in days])
    answer = ok(api.ask(f"What did we fix {words}?", now="2024-06-15T12:00:00"))
    assert answer["results"][0]["memory"]["occurred_at"].startswith(day)


def test_a_date_alone_is_a_query(api):
    api.batch([turn("The boiler leaks.", at="2024-05-10"), turn("Bees swarmed.", session="t")])
    assert (
        api.recall("what did we discuss in May", now="2024-07-01", abstain=True)[0]
        == "The boiler leaks."
    )


def test_yesterday_is_read_in_the_callers_time_zone(api):
    api.batch(
        [turn("Ran 5k.", session=at, at=at) for at in ("2024-06-13T12:00", "2024-06-14T12:00")]
    )

    def day(**fields):
        answer = ok(api.ask("What happened yesterday?", now="2024-06-15T02:00:00", **fields))
        return answer["results"][0]["memory"]["occurred_at"][8:10]

    assert (day(), day(timezone="America/Los_Angeles")) == ("14", "13")
    ok(api.patch("/v1/policy", json={"timezone": "America/Los_Angeles"}))
    assert day() == "13"


def test_a_quoted_phrase_beats_its_scattered_words(api):
    phrase = "Long ago the board called the new cooling plant state of the art, and paid for it."
    api.batch([phrase, "The art of the state.", "State art."])
    assert api.recall('"state of the art"')[0] == phrase


def test_words_near_each_other_beat_the_same_words_apart(keywords_only):
    api = keywords_only.new_tenant()
    near = "Red wine goes well beside grilled fish, green salad, ripe cheese"
    api.batch([near, "Red fish goes well beside grilled cheese, green salad, ripe wine"])
    assert api.recall("red wine")[0] == near


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When did I sell the piano?", "I sold the piano last week."),
        ("Why did I sell the piano?", "I sold the piano because of space."),
        ("Who did I sell the piano to?", "I sold the piano to Marek."),
    ],
)
def test_intent_prefers_the_kind_of_answer_asked_for(api, question, answer):
    answers = ["last week", "because of space", "to Marek", "with the stool"]
    api.batch([turn(f"I sold the piano {end}.", session=end) for end in answers])
    assert api.recall(question)[0] == answer


def test_the_assistant_comes_second_unless_it_is_asked_about(api):
    said = {"user": "I like the film Stalker.", "assistant": "Try the film Solaris."}
    api.batch([turn(text, None, role=role) for role, text in said.items()])
    assert api.recall("Which film?")[0] == said["user"]
    assert api.recall("Which film did you recommend?")[0] == said["assistant"]


def test_a_related_word_is_found_without_vectors(keywords_only):
    api = keywords_only.new_tenant()
    api.batch(["Our puppy is teething.", "The rent went up."])
    assert api.recall("dog") == ["Our puppy is teething."]


def test_a_fact_from_the_day_asked_about_beats_those_from_the_days_after(api):
    meals = {10: "soup", 11: "salad", 12: "pizza"}
    api.batch(
        [
            {"content": f"I ate {meal} for dinner.", "occurred_at": f"2024-06-{day}T19:00"}
            for day, meal in meals.items()
        ]
    )
    assert api.recall("What did I eat for dinner on 10 June 2024?")[0] == "I ate soup for dinner."
