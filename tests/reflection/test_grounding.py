import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.reflection.distillation import quality
from app.domain.reflection.grounding import invented

SAID = "marco and I paid 1,450 euros for three bikes at Müller's. I prefer an iPhone. It is -5."


@pytest.mark.parametrize(
    ("text", "made_up"),
    [
        ("Marco paid 1450 euros for 3 bikes.", []),
        ("The user shops at Muller.", []),
        ("Prefers an iPhone.", []),
        ("Marco bought three bikes from Decathlon.", ["Decathlon"]),
        ("Bob bought bikes.", ["Bob"]),
        ("Marco has an iPad.", ["iPad"]),
        ("Marco paid 145 euros.", ["145"]),
        ("Marco paid 1.450 euros.", ["1.450"]),
        ("Marco has four bikes.", ["four"]),
        ("It is 5.", ["5"]),
        ("Marco paid on Friday.", ["Friday"]),
    ],
)
def test_names_and_numbers_must_come_from_the_source(text, made_up):
    assert invented(text, [SAID]) == made_up


@given(st.text(max_size=200))
def test_a_text_invents_nothing_against_itself(text):
    assert invented(text, [text]) == []


@given(st.integers(10, 10**12), st.integers(10, 10**12))
def test_any_other_number_is_found(said, written):
    assert bool(invented(f"It costs {written}.", [f"It costs {said:,}."])) == (said != written)


def test_keywords_weigh_most_for_a_fact_and_meaning_for_a_principle():
    assert quality("fact", 1, 0, 1) > quality("fact", 0, 1, 1)
    assert quality("principle", 1, 0, 1) < quality("principle", 0, 1, 1)
    for level in ("fact", "pattern", "principle"):
        assert 1 >= quality(level, 1, 1, 1000) > quality(level, 1, 1, 2) > quality(level, 1, 1, 0.5)
