from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from app.domain.strength import DECAY_PER_HOUR, Trace
from app.domain.times import EPOCH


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
