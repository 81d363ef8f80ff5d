from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.domain.knowledge.entities.extract import Mention, extract
from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.entities.words import listed
from loadtests.entities import read, score

DATA = Path(__file__).parents[2] / "loadtests" / "data" / "entities.jsonl"

NAMES = {
    "Quorvex opens at nine": ["Quorvex"],
    "Yesterday Vincent van Gogh came up": ["Vincent van Gogh"],
    "She left the University of Tartu in May": ["University of Tartu"],
    "We saw Ada, Bo and Cyrus": ["Ada", "Bo", "Cyrus"],
    "RetryPolicy in lib/net/retry.go breaks tax-api": [
        "RetryPolicy",
        "lib/net/retry.go",
        "tax-api",
    ],
    "Port it from C to C++ or C#": ["C", "C++", "C#"],
    "tried sqlite in san francisco": ["sqlite", "san francisco"],
    "a boat named skua": ["skua"],
    "我在Google工作": ["Google"],
    "Thanks, Mel! See you on Monday.": [],
    "Definitely, Mel. Cooking is fun.": [],
    "Hey Mel how are you": [],
    "my sister visited": [],
    "it was <b>bold</b> in a <script></script>": [],
    "See https://example.com/Docs or write to Ann@example.com": [],
    "I am REALLY TIRED today. Please Read Carefully.": [],
    "THE BOILER IS BROKEN AGAIN": [],
    "I HATE this, it's AWFUL": [],
    "It is Very Important. Think Carefully.": [],
    "Please Call Carla": ["Carla"],
    "I'm SO ANGRY with IKEA and the BBC": ["IKEA", "BBC"],
    "So NATO met UNESCO at Best Buy": ["NATO", "UNESCO", "Best Buy"],
    "The formats are ASCII and YAML": ["ASCII", "YAML"],
    "": [],
}
RELATIONS = {
    "My sister Ida works at Norvik": ["user sibling_of Ida", "Ida works_at Norvik"],
    "my brother otto lives in oslo": ["user sibling_of otto", "otto lives_in oslo"],
    "Ida is Otto's mother": ["Ida parent_of Otto"],
    "Norvik was founded by Ida Berg": ["Ida Berg created Norvik"],
    "Ida lives in Bergen and works for Norvik": ["Ida lives_in Bergen", "Ida works_at Norvik"],
    "tax-api depends on Redis and Kafka": ["tax-api depends_on Redis", "tax-api depends_on Kafka"],
    "Ida likes Otto and Otto likes Una": ["Ida likes Otto", "Otto likes Una"],
    "I moved from Paris to Berlin": ["user lives_in Berlin"],
    "Acme Inc. is based in Oslo": ["Acme Inc. located_in Oslo"],
}
UNSTATED = [
    "Ida doesn't work at Norvik",
    "I don't think Ida works at Norvik",
    "Ida works at Norvik?",
    "If Ida works at Norvik, ask her",
    "Ida used to work at Norvik",
    "Ida no longer lives in Oslo",
    "Ida will work at Norvik",
    "I love Ida's cooking",
    "A man from Oslo works at Norvik",
    "Our lead Ida is away",
    "My wife is Canadian",
]


@pytest.mark.parametrize(("text", "names"), NAMES.items())
def test_names(text, names):
    assert [entity.name for entity in extract(text).entities] == names


@pytest.mark.parametrize(("text", "relations"), RELATIONS.items())
def test_relations(text, relations):
    assert [" ".join(triple) for triple in extract(text).relations] == relations


@pytest.mark.parametrize("text", UNSTATED)
def test_what_is_not_stated_gives_no_relation(text):
    assert extract(text).relations == ()


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("The European Space Agency (ESA) replied", ("ESA",)),
        ("Katherine, also known as Kit, replied", ("Kit",)),
        ("William goes by Bill", ("Bill",)),
        ("Lyon (France) is lovely", ()),
        ("Otto goes by train", ()),
    ],
)
def test_aliases(text, aliases):
    assert extract(text).entities[0].aliases == aliases


def test_a_listed_name_is_a_place_unless_it_is_as_often_something_else():
    assert extract("we saw ghent").entities == (Mention("ghent", "place"),)
    assert extract("I met Charlotte").entities == (Mention("Charlotte", "person"),)
    assert extract("nice reading, turkey and cologne").entities == ()


def test_a_named_speaker_is_listed_when_they_speak_of_themselves_and_a_name():
    for text in ("I live in Oslo", "I saw Oslo", "Otto called me", "Met Otto today"):
        assert Mention("Ida", "person") in extract(text, "Ida").entities
    for text, speaker in (("Oslo is cold", "Ida"), ("I saw Oslo", None), ("I saw Oslo", "user")):
        assert extract(text, speaker).entities == (Mention("Oslo", "place"),)
    assert extract("Cooking is what I like", "Ida").entities == ()


@pytest.mark.parametrize(
    ("a", "b"),
    [("Zoë's", "ZOE"), ("The Acme Co.", "acme"), ("Acme, Inc.", "Acme"), ("Søren’s", "soren")],
)
def test_spellings_share_a_key(a, b):
    assert entity_key(a) == entity_key(b)


def test_symbols_keep_names_apart():
    assert len({entity_key(name) for name in ("C", "C++", "C#", ".NET", "Net")}) == 5


def test_long_texts_are_cut():
    crowded = extract(" ".join(f"Svc{n} uses Redis and Kafka." for n in range(200)))
    assert len(crowded.entities) == len(crowded.relations) == 32
    assert extract("so " * 2700 + "Oslo").entities == ()


def test_the_tuning_half_keeps_its_floor():
    scores = score(read(DATA, held_out=False))
    assert scores.names.precision >= 0.96
    assert scores.names.recall >= 0.93
    assert scores.kinds.precision >= 0.73
    assert scores.relations.precision >= 0.96
    assert scores.relations.recall >= 0.87


JOINS = listed("I my 's , . ( ) and of the to is aka Ida IDA Inc")
PIECES = st.sampled_from([*NAMES, *RELATIONS, *sorted(JOINS), "Ab " * 50])


@seed(1)
@settings(max_examples=400)
@given(
    st.lists(PIECES | st.text(max_size=8), max_size=40).map(" ".join) | st.text(),
    st.none() | st.text(max_size=120),
)
def test_any_text_gives_a_bounded_and_consistent_result(text, speaker):
    entities, relations = extract(text, speaker)
    names = {entity.name for entity in entities}
    assert len({entity_key(name) for name in names}) == len(entities) <= 32
    assert len(set(relations)) == len(relations) <= 32
    assert all(0 < len(name) <= 100 for e in entities for name in (e.name, *e.aliases))
    assert all({triple.subject, triple.object} <= names for triple in relations)
    assert bool(entity_key(text)) == bool(text.strip())
