from hypothesis import given
from hypothesis import strategies as st

from app.domain.tenancy.access import Grant

names = st.text("ab", min_size=1, max_size=3)
grants = st.one_of(
    st.just({}),
    st.fixed_dictionaries({"scope": names}),
    st.fixed_dictionaries({"scope_prefix": names}),
).map(lambda target: Grant(permissions=["read"], **target))


@given(grants, grants, names)
def test_a_covered_grant_reaches_no_further(wide, narrow, scope):
    assert not (wide.reaches_all_of(narrow) and narrow.reaches(scope)) or wide.reaches(scope)
