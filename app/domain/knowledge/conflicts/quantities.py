"""The values in a clause that show their own kind: numbers, times, dates and listed words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.kinds import KIND_OF
from app.domain.knowledge.conflicts.stems import Stems, listed, stem, stemmed, stems

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_MONTH_NAMES = """january february march april may june july august september october november
    december"""
SPELLED = (
    {word: str(n) for n, word in enumerate(_SMALL.split())}
    | {word: str(n * 10) for n, word in enumerate(_TENS.split(), start=3)}
    | {word: f"{n}th" for n, word in enumerate(_ORDINALS.split(), start=1)}
)
_MONTHS = {
    spelling: str(n)
    for n, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3])
}
_UNITS_BY_KIND = {
    "duration": {
        "ms milliseconds": 0.001,
        "s sec secs second seconds": 1,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "day days": 86_400,
        "week weeks": 604_800,
        "month months": 2_592_000,
        "year years": 31_104_000,
    },
    "bytes": {"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    "metric length": {"mm": 0.001, "cm": 0.01, "metres meters": 1, "km kilometres kilometers": 1e3},
    "metric weight": {"g grams": 1, "mg": 0.001, "kg kilos kilograms": 1e3},
    "number": {
        "% percent dollars euros pounds usd eur gbp": 1,
        "hundred": 100,
        "k thousand": 1e3,
        "m million": 1e6,
        "billion": 1e9,
    },
}
_UNITS = {
    unit: (kind, size)
    for kind, sizes in _UNITS_BY_KIND.items()
    for units, size in sizes.items()
    for unit in units.split()
}
_NUMBER = regex.compile(r"[$€£#]?(-?\d[\d,]{0,15}(?:\.\d{1,9})?)-?([a-z%]*)")
_CLOCK = regex.compile(r"(\d\d?)(?:[:.](\d\d))?([ap]m)|(\d\d?):(\d\d)")
_ISO_DATE = regex.compile(r"(\d{4})-0?(\d\d?)-0?(\d\d?)")
_YEAR = regex.compile(r"(?:19|20)\d\d")
_DIGIT = regex.compile(r"\d")
_RECORDS = stemmed(
    """invoice order ticket issue bug parcel note item task case pr request chapter page episode
    step entry record row fact memory message number receipt batch shipment test job question"""
)
_ORDINAL_ENDINGS = listed("st nd rd th")
_RANKED = listed("floor grade year level edition row")
CALENDAR = frozenset({"year", "month", "day", "weekday", "clock"})


class Quantity(NamedTuple):
    kind: str
    value: str


def read_quantities(words: Sequence[str]) -> tuple[frozenset[Quantity], Stems]:
    """The values, and the stems of the other words."""
    found: set[Quantity] = set()
    others: list[str] = []
    padded = ["", *words, ""]
    is_unit = False
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        read = [] if is_unit else list(_read(before, word, after))
        if not read and not is_unit:
            others.append(word)
        is_unit = after in _UNITS and any(q.kind == _UNITS[after][0] for q in read)
        found.update(read)
    return frozenset(found), stems(others)


def is_number(word: str) -> bool:
    return word in SPELLED or word.isdigit()


def is_time(words: Sequence[str]) -> bool:
    return any(quantity.kind in CALENDAR for quantity in read_quantities(words)[0])


def _read(before: str, word: str, after: str) -> Iterator[Quantity]:
    word = SPELLED.get(word, word)
    if word in _MONTHS:
        if word != "may" or before in grammar.PREPOSITIONS or _DIGIT.search(before + after):
            yield Quantity("month", _MONTHS[word])
    elif kind := KIND_OF.get(stem(word)):
        yield Quantity(kind, stem(word))
    elif not _DIGIT.search(word) or (stem(before) in _RECORDS and after not in _UNITS):
        return  # The number in "ticket 17" names the thing.
    elif clock := _CLOCK.fullmatch(word):
        # On a twelve-hour dial, since "3:00" may well be "3pm".
        hour, minute = int(clock[1] or clock[4]), clock[2] or clock[5] or "00"
        yield Quantity("clock", f"{hour % 12}:{minute}")
    elif iso := _ISO_DATE.fullmatch(word):
        yield from map(Quantity, ("year", "month", "day"), iso.groups())
    elif number := _NUMBER.fullmatch(word):
        yield _amount(before, number[1].replace(",", ""), number[2], after)
    else:
        yield Quantity("code", word.removeprefix("v"))


def _amount(before: str, digits: str, suffix: str, after: str) -> Quantity:
    beside_month = before in _MONTHS or after in _MONTHS
    if _YEAR.fullmatch(digits) and (beside_month or before in ("in", ",")) and after not in _UNITS:
        return Quantity("year", digits)
    if beside_month or suffix in _ORDINAL_ENDINGS:
        return Quantity("number" if after in _RANKED else "day", digits)
    if before == "at" and not suffix and after in ("", "on", "in", "daily") and len(digits) < 3:
        return Quantity("clock", f"{digits}:00")
    if "." in digits and not suffix and after not in _UNITS:
        return Quantity("number", digits.removesuffix(".0").removesuffix(".00"))  # 3.10 isn't 3.1.
    kind, size = _UNITS.get(suffix or after, (suffix or "number", 1))
    return Quantity(kind, f"{float(digits) * size:.15g}")
