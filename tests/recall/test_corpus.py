import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from app.domain.index.records import OUTLINE, ScopeIndex
from app.domain.recall.corpus import REACH, Corpus
from app.domain.recall.priors import leeway

memories = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans()), max_size=14)


def index_of(scope):
    outlines = np.zeros(len(scope), OUTLINE)
    for seq, (session, time, _) in enumerate(scope):
        outlines[["seq", "session", "time"]][seq] = (seq, session, time)
    hidden = np.array([seq for seq, (_, _, is_hidden) in enumerate(scope) if is_hidden], int)
    return ScopeIndex(outlines, {}, b"", hidden, None)


@given(st.lists(memories, min_size=1, max_size=3))
def test_the_next_turn_is_the_next_of_its_own_scope_and_session(scopes):
    expected = {}
    for part, scope in enumerate(scopes):
        present = sorted(
            (s, t, seq) for seq, (s, t, is_hidden) in enumerate(scope) if not is_hidden
        )
        for (session, _, seq), following in zip(present, [*present[1:], None], strict=False):
            is_next = following and session and following[0] == session
            expected[part, seq] = (part, following[2]) if is_next else None

    corpus = Corpus(list(map(index_of, scopes)))
    rows = np.arange(corpus.size)
    names = {row: (part, seq) for part, own in corpus.by_scope(rows) for seq, row in own.items()}
    following = corpus.around(rows)[REACH + 1]
    assert {names[row]: names.get(following[row]) for row in rows} == expected


@given(st.floats(0, 30), st.floats(0, 8 * 5))
def test_priors_never_close_a_wide_gap_in_relevance(gap, all_priors):
    lifted = -gap + all_priors * leeway(np.array([0, -gap]))[1]
    assert gap < 3.7 or lifted < 0
