import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.knowledge.conflicts.detect import Statement, conflict, topics

DATA = Path(__file__).parents[2] / "loadtests" / "data"

CONFLICTS = {
    "value": [
        ("I live in Paris", "I moved to Berlin"),
        ("I live in Ghent", "I moved to Portugal"),
        ("I live in Bergamo", "I live in Brescia"),
        ("I live in Boise", "I live in New York"),
        ("I live in Italy", "I live in France"),
        ("I live in Ghent", "I live in Asia"),
        ("I work at Acme in Italy", "I work at Globex in Bergamo"),
        ("I live in Ghent, Belgium", "I live in Antwerp, Belgium"),
        ("I live in Tbilisi", "I moved to the USA"),
        ("I live in Tijuana", "I moved to New Mexico"),
        ("I live in San Diego", "I moved to San Antonio"),
        ("We use PostgreSQL for billing", "We use SQLite for billing"),
        ("The limit is 5", "The limit is 9"),
        ("The offset is -5", "The offset is 5"),
        ("Lives in Oslo", "The user lives in Los Angeles"),
        ("I live in Paris", "I moved from Paris to Berlin last month"),
        ("Ana is a nurse at Mercy", "Ana works for Kaiser"),
        ("Ana is a nurse", "Ana works as a pilot"),
        ("My dog is called Rex", "My dog's name is Pip"),
        ("Favourite colour: green", "Purple is my favorite color"),
        ("The CEO of Acme is Dana", "Raj is Acme's CEO"),
        ("For billing, we use Stripe", "We switched billing to Adyen"),
        ("Standup is at 9:30", "We moved standup to 10am"),
        ("The launch is on 5 June", "The launch was pushed to July 17"),
        ("I have two children", "I have 3 kids"),
        ("We run Python 3.1", "We run Python 3.10"),
        ("My car is red", "My car is blue"),
        ("I prefer tea to coffee", "I prefer coffee over tea"),
        ("The API rate limit is 100 requests", "The API allows 250 requests"),
        ("My favourite food is ramen", "I love tacos more than any other food"),
        ("Dad's birthday is 2 May", "Dad celebrates his birthday on 9 June"),
        ("Ana likes jazz. She lives in Rome.", "Ana is a vet and lives in Oslo"),
    ],
    "negation": [
        ("I eat meat", "I don't eat meat anymore"),
        ("I smoke cigars", "I quit smoking"),
        ("The warranty covers rust", "Rust isn't covered by the warranty"),
        ("Lena works at Spotify", "Lena left Spotify last month"),
        ("User has no pets", "User has a dog"),
        ("I'm vegetarian", "I eat steak on Sundays"),
    ],
    "antonym": [
        ("I love running", "I can't stand running"),
        ("Dark mode is on", "Dark mode is turned off"),
        ("Ticket 7 is open", "Ticket 7 is closed"),
        ("The door is locked", "The door is unlocked"),
    ],
}
COMPATIBLE = {
    "restated": [
        ("We use PostgreSQL for billing", "We now use PostgreSQL for billing"),
        ("The timeout is 60 seconds", "The timeout is one minute"),
        ("The review is at 3pm", "The review is at 15:00"),
        ("I hate running", "I don't like running"),
        ("I like hot coffee", "I hate cold coffee"),
    ],
    "a place and its region": [
        ("I live in Ghent", "I live in Belgium"),
        ("I live in Bergamo", "I live in Italy"),
        ("I live in Germany", "I live in Europe"),
        ("I live in Ghent", "I live in Europe"),
        ("I live in Boise", "I live in Idaho"),
        ("The office is in Delft", "The office is in the Netherlands"),
        ("I live in Łódź", "I live in Poland"),
        ("I live in San Antonio", "I live in the United States"),
        ("I live in Cardiff, Wales", "I live in the UK"),
        ("I live in Hackney", "I live in London"),
        ("I live in Brooklyn", "I live in New York City"),
    ],
    "many values": [
        ("I like tea", "I like coffee"),
        ("I write C", "I write C++"),
        ("One of my favourite books is Dune", "One of my favourite books is Emma"),
    ],
    "records": [
        ("Invoice 17 was filed.", "Invoice 18 was filed."),
        ("Parcel 3 arrived.", "Parcel 4 arrived."),
        ("Note number 5 about gardening", "Note number 6 about gardening"),
        ("Order 1 costs $20", "Order 2 costs $35"),
        ("I ran 5 km", "I ran 8 km"),
        ("Photo 5 of the trip", "Photo 6 of the trip"),
    ],
    "another subject or case": [
        ("I live in Oslo", "My brother lives in Rome"),
        ("We use Redis for caching", "We use Kafka for events"),
        ("The timeout is 5 seconds", "The timeout is 60 seconds for uploads"),
        ("The trial starts on 1 May", "The trial ends on 14 May"),
        ("The team meeting is on Monday", "The company meeting is on Friday"),
        ("The flight departs at 9am", "The flight arrives at 11am"),
        ("I live with Tom", "I live in Oslo"),
        ("My manager is Ana", "I have lunch with my manager at Luigi's"),
        ("Tom is 34", "Tom has 2 kids"),
        ("I drink coffee", "I don't drink coffee after 3pm"),
    ],
    "more detail": [
        ("I live in France", "I live in Lyon"),
        ("Arjun is an engineer", "Arjun is a senior structural engineer"),
        ("My dentist is Dr Lee", "My dentist is very friendly"),
    ],
    "not now": [
        ("I lived in Rome", "I live in Oslo"),
        ("I used to work at IBM", "I work at Apple"),
        ("I might move to Rome", "I live in Oslo"),
    ],
}


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def verdicts(a, b):
    """In both orders, and with and without capitals."""
    return {
        conflict(Statement(spell(earlier)), Statement(spell(later)))
        for earlier, later in ((a, b), (b, a))
        for spell in (str, str.lower)
    }


def flattened(table):
    return [(name, a, b) for name, pairs in table.items() for a, b in pairs]


@pytest.mark.parametrize(("kind", "a", "b"), flattened(CONFLICTS))
def test_conflicts(kind, a, b):
    assert verdicts(a, b) == {kind}


@pytest.mark.parametrize(("why", "a", "b"), flattened(COMPATIBLE))
def test_compatible(why, a, b):
    assert verdicts(a, b) == {None}, why


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("I'm on the payroll at Uber", "My employer is Lyft"),
        ("I'm a Chicago resident", "I live in Nashville"),
        ("The docs are built with Sphinx", "We generate the docs using MkDocs"),
    ],
)
def test_capitals_show_the_value_in_an_unlisted_phrasing(a, b):
    assert conflict(Statement(a), Statement(b)) == "value"


def test_i_is_the_speaker():
    ana = Statement("I live in Oslo", speaker="Ana")
    assert conflict(ana, Statement("Ana lives in Rome")) == "value"
    assert conflict(ana, Statement("I live in Rome", speaker="Ben")) is None
    assert conflict(ana, Statement("I live in Rome")) is None


def test_speakers_have_their_own_things_and_share_ours():
    def between(a, b):
        return conflict(Statement(a, speaker="Ana"), Statement(b, speaker="Ben"))

    assert between("My car is red", "My car is blue") is None
    assert between("I am 30", "I am 41") is None
    assert between("I have 2 cats", "I have 3 cats") is None
    assert between("We use Stripe for billing", "We use Adyen for billing") == "value"


def test_different_subject_labels_never_conflict():
    ana = Statement("Lives in Oslo", subject="ana")
    assert conflict(ana, Statement("Lives in Rome", subject="ben")) is None
    assert conflict(ana, Statement("Lives in Rome", subject="Ana")) == "value"
    assert conflict(ana, Statement("Lives in Rome")) == "value"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Thanks!",
        "That is red",
        "Do I live in Rome?",
        "where do i live",
        "Ich wohne in der Stadt",
        "我住在北京",
        "Hello. " * 20 + "I live in Rome.",
    ],
)
def test_nothing_checkable_has_no_topics(text):
    assert topics(Statement(text)) == set()


def test_unrelated_facts_about_one_person_share_no_topic():
    assert not topics(Statement("I live in Oslo")) & topics(Statement("I work at Nokia"))


@pytest.mark.parametrize(("spell", "caught"), [(str, 0.89), (str.lower, 0.81)])
def test_floors_on_the_model_labelled_tuning_pairs(spell, caught):
    flagged = {True: [], False: []}
    for row in rows("conflicts_tuning.jsonl"):
        kind = conflict(Statement(spell(row["a"])), Statement(spell(row["b"])))
        flagged[row["conflict"]].append(kind is not None)
    assert sum(flagged[True]) >= caught * len(flagged[True])
    assert sum(flagged[False]) <= 0.02 * len(flagged[False])


def test_the_compatible_facts_of_a_scope_are_left_alone():
    scopes = [[Statement(turn["text"]) for turn in row["turns"]] for row in rows("facts.jsonl")]
    assert sum(bool(conflict(*pair)) for scope in scopes for pair in combinations(scope, 2)) <= 3


EXAMPLES = [text for _, *pair in flattened(CONFLICTS) + flattened(COMPATIBLE) for text in pair]
WORDS = sorted({word for text in EXAMPLES for word in text.split()} | set(",:.;"))
texts = st.one_of(
    st.text(),
    st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join),
    st.lists(st.sampled_from(EXAMPLES), max_size=4).map(". ".join),
)
statements = st.builds(Statement, texts, speaker=st.none() | st.text(max_size=5))


@given(statements)
def test_any_text_has_few_topics_and_agrees_with_itself(statement):
    assert len(topics(statement)) <= 12
    assert conflict(statement, statement) is None


@given(statements, statements)
def test_a_conflict_holds_both_ways_and_has_a_shared_topic(a, b):
    assert conflict(a, b) == conflict(b, a)
    assert not conflict(a, b) or topics(a) & topics(b)


@pytest.mark.parametrize("subject", ["Tom", "Tom Becker", "Mary Jane Watson", "Project Atlas"])
def test_different_matters_never_conflict_however_long_their_subjects_name(subject):
    said = ("works at Stripe", "is married to Priya", "lives in Berlin", "reports to Dana")
    for a, b in combinations((Statement(f"{subject} {text}.") for text in said), 2):
        assert conflict(a, b) is None, (a, b)
    assert conflict(Statement(f"{subject} lives in Oslo."), Statement(f"{subject} lives in Rome."))


def test_a_move_to_a_country_leaves_an_unknown_town_but_may_come_before_one():
    town, move = Statement("I live in Bergamo"), Statement("I moved to Spain")
    assert (conflict(town, move), conflict(move, town)) == ("value", None)
