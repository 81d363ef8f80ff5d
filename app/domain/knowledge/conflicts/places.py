"""Which well-known names are part of which, so that Paris is no rival to France."""

from collections import defaultdict
from functools import cache

from app.domain.knowledge.conflicts.stems import Stems, stems
from app.domain.knowledge.place_table import TABLE

_NOT_IN_GEONAMES = """london: hackney camden brixton islington; berlin: kreuzberg mitte neukolln;
paris: montmartre marais; new_york_city nyc: bronx brooklyn manhattan queens staten_island;
linux: ubuntu debian fedora"""


def contains(outer: Stems, inner: Stems) -> bool:
    """Belgium contains Ghent, but "Antwerp, Belgium" does not."""
    parts = _named(inner)
    wider = _named(outer) - parts
    return bool(wider) and all(any(name in _regions()[part] for part in parts) for name in wider)


def _named(value: Stems) -> set[Stems]:
    """Only the longest: New Mexico does not name Mexico."""
    names = [name for name in _regions() if name <= value]
    return {name for name in names if not any(name < other for other in names)}


@cache
def _regions() -> dict[Stems, set[Stems]]:
    """Every name, with those of the regions that it is in."""
    found: dict[Stems, set[Stems]] = defaultdict(set)
    for entry in f"{TABLE}; {_NOT_IN_GEONAMES}".split(";"):
        names, parts = ({stems(n.split("_")) for n in side.split()} for side in entry.split(":"))
        for name in names | parts:
            found[name] |= names - {name}
    return dict(found)
