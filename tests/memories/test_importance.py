from hypothesis import given
from hypothesis import strategies as st

from app.domain.memories.importance import score_importance


@given(st.text())
def test_importance_is_a_fraction(content):
    assert 0 < score_importance(content) <= 1
