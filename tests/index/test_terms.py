import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.text.hashing import hash64
from app.domain.text.terms import terms


def texts(text):
    return [term.text for term in terms(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She's running to the stations", "run station"),
        ("Ana’s dog doesn't bite", "ana dog bite"),
        ("a/b/cd.py", "a/b/cd.py b/cd.py cd.py b cd py"),
        ("ERR_42.", "err_42 err 42"),
        ("parseHTTPHeader", "parsehttphead pars http header"),
        ("C, C++ and C#", "c c++ c#"),
        ("ＣＡＦÉ", "cafe"),
        ("The Who", "the who"),
        ("北京Python", "北京 北 京 python"),
    ],
)
def test_terms(text, expected):
    assert texts(text) == expected.split()


def test_positions_count_stop_words():
    assert terms("state of the art") == [("state", 0), ("art", 3)]


def test_hashes_are_a_storage_format():
    assert hash64("bee") == 1822744083290878971


@given(st.text())
def test_any_text_has_the_same_terms_however_it_is_composed(text):
    assert texts(unicodedata.normalize("NFD", text)) == texts(unicodedata.normalize("NFC", text))
    assert all(texts(text))


@given(st.text(), st.text())
def test_a_word_is_found_whatever_surrounds_it(before, after):
    assert "walrus" in texts(f"{before} walrus {after}")
