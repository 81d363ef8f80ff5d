from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.text.dates import find_dates

SATURDAY = date(2024, 6, 15)


def spans(text, today=SATURDAY):
    return " ".join(f"{span.first}..{span.last}" for span, _ in find_dates(text, today))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what did we discuss in May", "2024-05-01..2024-05-31"),
        ("in november", "2023-11-01..2023-11-30"),
        ("last June", "2023-06-01..2023-06-30"),
        ("in March last year", "2023-03-01..2023-03-31"),
        ("Feb 2020", "2020-02-01..2020-02-29"),
        ("in 2022", "2022-01-01..2022-12-31"),
        ("on May 3rd, 2023", "2023-05-03..2023-05-03"),
        ("on the 3rd of may", "2024-05-03..2024-05-03"),
        ("on 7 October,2023", "2023-10-07..2023-10-07"),
        ("on Dec. 25", "2023-12-25..2023-12-25"),
        ("2023-04-05T10:00:00Z", "2023-04-05..2023-04-05"),
        ("25/03/2024", "2024-03-25..2024-03-25"),
        ("03/04/2024", "2024-03-04..2024-03-04 2024-04-03..2024-04-03"),
        ("between March and May", "2024-03-01..2024-05-31"),
        ("since April", "2024-04-01..2024-06-15"),
        ("before 2020", "0001-01-01..2020-01-01"),
        ("yesterday", "2024-06-14..2024-06-14"),
        ("the day before yesterday", "2024-06-13..2024-06-13"),
        ("this morning", "2024-06-15..2024-06-15"),
        ("last Tuesday", "2024-06-11..2024-06-11"),
        ("last Saturday", "2024-06-08..2024-06-08"),
        ("next Monday", "2024-06-17..2024-06-17"),
        ("last weekend", "2024-06-08..2024-06-09"),
        ("last week", "2024-06-03..2024-06-09"),
        ("next month", "2024-07-01..2024-07-31"),
        ("in the last week", "2024-06-08..2024-06-15"),
        ("over the past 3 months", "2024-03-15..2024-06-15"),
        ("3 days ago", "2024-06-12..2024-06-12"),
        ("two weeks ago", "2024-05-29..2024-06-04"),
        ("a couple of days ago", "2024-06-13..2024-06-13"),
        ("last summer", "2023-06-01..2023-08-31"),
        ("the last week of August 2023", "2023-08-01..2023-08-31"),
    ],
)
def test_dates_keep_their_precision(text, expected):
    assert spans(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "may I ask what we sat on in the sun",
        "those 3 may fail",
        "this may work, and march on",
        "port 2020, error 404, version 3.12.1, 5 of 12",
        "in April's room",
        "on 31 June",
        "a second one",
    ],
)
def test_these_are_not_dates(text):
    assert spans(text) == ""


@given(
    st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from(["%d %B %Y", "%b %d, %Y", "%F"])
)
def test_any_written_day_is_read_back(day, spelling):
    assert spans(f"What happened on {day:{spelling}}?") == f"{day}..{day}"


WORDS = (
    "last next past since before in of and ago May winter week years Monday 0 29 999 2024 Feb , -"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8), st.dates())
def test_any_wording_on_any_day_gives_sound_spans(words, today):
    assert all(span.first <= span.last for span, _ in find_dates(" ".join(words), today))
