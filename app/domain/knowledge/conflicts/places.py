"""Which well-known names are part of which, so that Paris is no rival to France."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from app.domain.knowledge.conflicts.stems import Stems, stems
from app.domain.knowledge.place_table import TABLE

_NOT_IN_GEONAMES = """london: hackney camden brixton islington; berlin: kreuzberg mitte neukolln;
paris: montmartre marais; new_york_city nyc: bronx brooklyn manhattan queens staten_island;
linux: ubuntu debian fedora"""
_SMALL_STATES = """europe: andorra liechtenstein monaco san_marino vatican; africa: sao_tome
seychelles; north_america: antigua barbados dominica grenada saint_kitts saint_lucia saint_vincent;
oceania: kiribati marshall_islands micronesia nauru palau samoa tonga tuvalu vanuatu"""
_TWO_REGIONS = "georgia"
_AS_OFTEN_CITIES = "hong_kong new_york quebec washington"


def contains(outer: Stems, inner: Stems) -> bool:
    """Belgium contains Ghent, but "Antwerp, Belgium" does not."""
    parts = _named(inner)
    wider = _named(outer) - parts
    return bool(wider) and all(any(name in _regions()[part] for part in parts) for name in wider)


def may_contain(outer: Stems, inner: Stems) -> bool:
    """Most towns are in no table, so one that is unknown may be in any country or state."""
    return outer in _wide() and not _named(inner)


def _named(value: Stems) -> set[Stems]:
    """Only the longest: New Mexico does not name Mexico."""
    names = [name for name in _regions() if name <= value]
    return {name for name in names if not any(name < other for other in names)}


@cache
def _regions() -> dict[Stems, set[Stems]]:
    """Every name, with those of the regions that it is in."""
    found: dict[Stems, set[Stems]] = defaultdict(set)
    for names, parts in _entries(f"{TABLE}; {_NOT_IN_GEONAMES}; {_SMALL_STATES}"):
        for name in names | parts:
            found[name] |= names - {name}
    # The table gives a city's country, and only the country's continent.
    return {
        name: own.union(*(found[region] for region in own - _names(_TWO_REGIONS))) - {name}
        for name, own in found.items()
    }


@cache
def _wide() -> set[Stems]:
    """Continents, countries and states. A state without a large city heads no entry."""
    entries = list(_entries(TABLE))
    american = next(parts for names, parts in entries if stems(["usa"]) in names)
    cities = {part for names, parts in entries if names <= american for part in parts}
    heads = {name for names, _ in entries for name in names}
    return (heads | (american - cities)) - _names(_AS_OFTEN_CITIES)


def _entries(table: str) -> Iterator[tuple[set[Stems], set[Stems]]]:
    """A region's names, and its parts."""
    for entry in table.split(";"):
        names, parts = entry.split(":")
        yield _names(names), _names(parts)


def _names(listed: str) -> set[Stems]:
    return {stems(name.split("_")) for name in listed.split()}
