from datetime import UTC, timedelta, timezone

from hypothesis import given
from hypothesis import strategies as st

from app.domain.lifecycle.summary import extract_summary, keeps_essentials
from app.domain.memories.importance import score_importance
from app.domain.strength import DECAY_PER_HOUR, Trace
from app.domain.tenancy.access import Grant
from app.domain.times import EPOCH, parse_time

offsets = st.integers(-1439, 1439).map(lambda minutes: timezone(timedelta(minutes=minutes)))
names = st.text("ab", min_size=1, max_size=3)
grants = st.one_of(
    st.just({}),
    st.fixed_dictionaries({"scope": names}),
    st.fixed_dictionaries({"scope_prefix": names}),
).map(lambda target: Grant(permissions=["read"], **target))


@given(st.datetimes(timezones=st.just(UTC)).filter(lambda t: 1 < t.year < 9999), offsets)
def test_an_instant_is_the_same_in_any_offset(instant, offset):
    assert parse_time(instant.astimezone(offset).isoformat()) == instant


@given(st.one_of(st.text("0123456789-:TZ+. "), st.floats(), st.integers(), st.booleans()))
def test_a_time_is_read_in_utc_or_refused_with_a_reason(value):
    try:
        outcome = parse_time(value).tzname()
    except ValueError as error:
        outcome = str(error).split()[0]
    assert outcome in ("UTC", "is", "must")


@given(grants, grants, names)
def test_a_covered_grant_reaches_no_further(wide, narrow, scope):
    assert not (wide.reaches_all_of(narrow) and narrow.reaches(scope)) or wide.reaches(scope)


@given(st.text())
def test_importance_is_a_fraction(content):
    assert 0 < score_importance(content) <= 1


@given(
    st.sampled_from(list(DECAY_PER_HOUR)), st.floats(0, 1), st.integers(0, 99), st.floats(0, 1e5)
)
def test_strength_falls_with_time_and_rises_with_use(type, importance, uses, hours):
    def strength(type, importance, uses, hours):
        trace = Trace(type, importance, uses, 0, EPOCH, False, DECAY_PER_HOUR[type])
        return trace.strength(EPOCH + timedelta(hours=hours))

    now = strength(type, importance, uses, hours)
    assert 0 <= strength(type, importance, uses, hours + 1) <= now
    assert now <= strength(type, importance, uses + 1, hours) <= 1


words = st.sampled_from("Ana Ben the likes owes not never 5 -5 twelve tea Thanks! . .".split())  # noqa: SIM905
texts = st.lists(words, min_size=1, max_size=12).map(" ".join)


@given(st.lists(texts, min_size=2, max_size=5))
def test_an_extract_has_only_its_texts_sentences_and_loses_nothing_essential(texts):
    summary = extract_summary(texts)
    assert set(summary.split()) <= set(" ".join(texts).split())
    assert keeps_essentials(summary, texts)


def test_a_summary_does_not_take_one_persons_sentence_for_anothers():
    texts = [
        "Ana joined. She is vegan.",
        "Ana likes tea.",
        "Mia joined. She is vegan.",
        "Mia likes tea.",
    ]
    assert extract_summary(texts).splitlines() == texts
