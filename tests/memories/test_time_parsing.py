from datetime import UTC, timedelta, timezone

from hypothesis import given
from hypothesis import strategies as st

from app.domain.times import parse_time

offsets = st.integers(-1439, 1439).map(lambda minutes: timezone(timedelta(minutes=minutes)))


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
