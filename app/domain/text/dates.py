"""Dates in English text, as spans of days, so that "in May" stays a whole month.

The patterns decide what is a date, since date libraries take "we" for Wednesday and any number
for a day. dateutil then reads it and does the calendar's arithmetic.
"""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from typing import Any, NamedTuple

import regex
from dateutil import parser
from dateutil.relativedelta import relativedelta, weekday

_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
_ANY_MONTH = rf"(?:{_MONTH}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "an": 1, "couple": 2, "few": 3, "several": 4} | {
    word: n for n, word in enumerate(_NUMBER_WORDS.split(), start=1)
}
_COUNT = rf"(?:a )?(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)?"
_UNIT = "(?P<unit>day|weekend|week|month|year)"
_DAYS_OFF = {"yesterday": -1, "last night": -1, "tomorrow": 1, "the day before yesterday": -2}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_STEP = {"last": -1, "this": 0, "next": 1}
_RANGE_WORD = regex.compile(r"\s*(?:and|to|until|through|[-–])\s*", regex.IGNORECASE)
_OPEN_END = regex.compile(r"(?r)\b(since|after|before) \Z", regex.IGNORECASE)

Match = regex.Match[str]


class Span(NamedTuple):
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


class Mention(NamedTuple):
    span: Span
    text: str


def _one(day: date) -> Span:
    return Span(day, day)


def _period(day: date, unit: str) -> Span:
    """The calendar's day, weekend, week, month or year that a day falls in."""
    first, length = {
        "day": (relativedelta(), relativedelta(days=1)),
        "weekend": (relativedelta(days=5 - day.weekday()), relativedelta(days=2)),
        "week": (relativedelta(days=-day.weekday()), relativedelta(weeks=1)),
        "month": (relativedelta(day=1), relativedelta(months=1)),
        "year": (relativedelta(month=1, day=1), relativedelta(years=1)),
    }[unit]
    return Span(day + first, day + first + length - relativedelta(days=1))


def _steps(count: int, unit: str) -> relativedelta:
    size: dict[str, Any] = {unit.removesuffix("end") + "s": count}
    return relativedelta(**size)


def _count(match: Match) -> int:
    return _COUNTS.get(match["count"].lower()) or int(match["count"])


def _calendar_date(match: Match, today: date) -> Iterator[Span]:
    """With no year, the latest such date that has begun."""
    parts = match.groupdict()
    leap_year = datetime.combine(date(2000, 1, 1), time())
    read = parser.parse(parts["date"].replace(",", " "), default=leap_year).date()
    if not regex.search(_YEAR, parts["date"]):
        begun = (read.month, read.day) <= (today.month, today.day)
        year = today.year - (not begun)
        if step := (parts.get("step") or "").lower():
            last = year - (read.month == today.month)
            year = {"last": last, "this": today.year, "next": year + 1}[step]
        if parts.get("of_year"):
            year = today.year + _STEP[parts["of_year"].lower()]
        read += relativedelta(year=year)
    yield _period(read, "day" if parts.get("day") else "month")


def _numeric_date(match: Match, _: date) -> Iterator[Span]:
    """03/04/2024 has two readings, and both are searched."""
    for day_first in (False, True):
        yield _one(parser.parse(match[0], dayfirst=day_first).date())


def _ago(match: Match, today: date) -> Iterator[Span]:
    unit = match["unit"].lower()
    day = today - _steps(_count(match), unit)
    slack = relativedelta(days={"week": 3, "month": 15, "year": 182}.get(unit, 0))
    yield _period(day, unit) if unit == "weekend" else Span(day - slack, day + slack)


def _trailing(match: Match, today: date) -> Iterator[Span]:
    count = _count(match) if match["count"] else 1
    yield Span(today - _steps(count, match["unit"].lower()), today)


def _adjacent_period(match: Match, today: date) -> Iterator[Span]:
    unit = match["unit"].lower()
    yield _period(today + _steps(_STEP[match["step"].lower()], unit), unit)


def _weekday(match: Match, today: date) -> Iterator[Span]:
    number, step = _WEEKDAYS.index(match["name"].lower()), match["step"].lower()
    if step == "this":
        yield _one(today + relativedelta(days=number - today.weekday()))
    else:
        way = _STEP.get(step, -1)
        yield _one(today + relativedelta(days=way, weekday=weekday(number, way)))


def _season(match: Match, today: date) -> Iterator[Span]:
    """As in the northern hemisphere."""
    month, length = _SEASONS[match["name"].lower()], relativedelta(months=3, days=-1)
    first = date(int(match["year"] or today.year), month, 1)
    while not match["year"] and first + length >= today:
        first -= relativedelta(years=1)
    yield Span(first, first + length)


def _near_day(match: Match, today: date) -> Iterator[Span]:
    yield _one(today + relativedelta(days=_DAYS_OFF.get(match[0].lower(), 0)))


_Reader = Callable[[Match, date], Iterator[Span]]
_OF_YEAR = r"(?:,? (?:of )?(?P<of_year>last|this|next) year)?"
_PATTERNS: list[tuple[str, _Reader]] = [
    (rf"(?P<date>{_YEAR}-\d\d-(?P<day>\d\d))(?:T[\d:.]+Z?)?", _calendar_date),
    (rf"\d\d?([./])\d\d?\1{_YEAR}", _numeric_date),
    (
        # "3 may" and "may 3" need a capital, an ordinal or a year: "those 3 may fail".
        rf"(?!\d\d? (?-i:may|mar)\b(?!,? ?{_YEAR}))"
        rf"(?P<date>(?:(?P<day>{_DAY}) (?:of )?{_ANY_MONTH}|{_ANY_MONTH}\.? (?P<day>{_DAY})\b)"
        rf"(?:,? ?{_YEAR})?){_OF_YEAR}",
        _calendar_date,
    ),
    (rf"(?P<date>{_ANY_MONTH},? (?:of )?{_YEAR})", _calendar_date),
    (rf"(?P<step>last|this|next) (?P<date>(?!(?-i:may|march)\b){_MONTH})", _calendar_date),
    (
        r"(?<=\b(?:in|during|of|since|from|until|to|between|and|before|after|early|late|mid)[ -])"
        rf"(?<!\b(?:to|and) (?=(?-i:may|march)))(?P<date>{_MONTH})(?!['’]s){_OF_YEAR}",
        _calendar_date,
    ),
    (rf"(?P<name>{'|'.join(_SEASONS)}) (?:of )?(?P<year>{_YEAR})", _season),
    (rf"last (?P<name>{'|'.join(_SEASONS)})(?P<year>)", _season),
    (
        rf"(?<=\b(?:in|during|since|before|after|year) ){_YEAR}",
        lambda match, _: iter([_period(date(int(match[0]), 1, 1), "year")]),
    ),
    (rf"{_COUNT} {_UNIT}s? ago", _ago),
    (
        rf"(?:past|last(?= {_COUNT} )|(?<=\bin the )last) "
        rf"(?:{_COUNT} )?(?!weekend){_UNIT}s?(?! of)",
        _trailing,
    ),
    (rf"(?<!\bthe )(?P<step>last|this|next) (?!day){_UNIT}(?! of)", _adjacent_period),
    (rf"(?P<step>last|past|this|next|on) (?P<name>{'|'.join(_WEEKDAYS)})", _weekday),
    (rf"{'|'.join(_DAYS_OFF)}|today|tonight|this (?:morning|afternoon|evening)", _near_day),
]
_COMPILED = [
    (regex.compile(rf"\b(?:{pattern})\b", regex.IGNORECASE), read) for pattern, read in _PATTERNS
]
_MAY_HOLD_A_DATE = regex.compile(
    rf"\d|\b(?:{_ANY_MONTH}|ago|last|past|this|next|tonight|tomorrow)\b|day\b", regex.IGNORECASE
)
_MOST_MENTIONS = 8


def find_dates(text: str, today: date) -> list[Mention]:
    """The dates in a text, in order. Earlier patterns claim their words first."""
    if not _MAY_HOLD_A_DATE.search(text):
        return []
    found: list[tuple[int, int, Span]] = []
    for pattern, read in _COMPILED:
        for match in pattern.finditer(text):
            start, end = match.span()
            if len(found) < _MOST_MENTIONS and all(end <= a or b <= start for a, b, _ in found):
                try:
                    found += [(start, end, span) for span in set(read(match, today))]
                except (OverflowError, ValueError):
                    continue  # It only looked like a date, as 31 June does.
    return _with_ranges(text, sorted(found), today)


def _with_ranges(text: str, found: list[tuple[int, int, Span]], today: date) -> list[Mention]:
    mentions: list[Mention] = []
    previous_end = 0
    for start, end, span in found:
        if mentions and _RANGE_WORD.fullmatch(text, previous_end, max(start, previous_end)):
            earlier = mentions.pop()
            span = Span(min(earlier.span.first, span.first), max(earlier.span.last, span.last))
            mentions.append(Mention(span, f"{earlier.text} {text[start:end]}"))
        else:
            open_end = _OPEN_END.search(text, 0, start)
            mentions.append(Mention(_opened(span, open_end, today), text[start:end]))
        previous_end = end
    return mentions


def _opened(span: Span, open_end: Match | None, today: date) -> Span:
    """Before a day is near it. Before a month or a year is any earlier time."""
    word = open_end[1].lower() if open_end else None
    if word == "since":
        return Span(span.first, max(today, span.last))
    if word == "before" and span.days > 7:
        return Span(date.min, span.first)
    if word == "after" and span.days > 7:
        return Span(span.last, date.max)
    return span
