"""Speakers' names, as the index stores them and as a query may spell them."""

from collections.abc import Collection

import regex

from app.domain.text.hashing import hash32
from app.domain.text.terms import fold

USER = "user"
"""Who "I" is, in a memory without a speaker."""
NAME_WORD = regex.compile(r"(?P<name>\w+(?:[-.@]\w+)*)(?:['’]s\b)?")
_TITLES = frozenset({"dr", "miss", "mr", "mrs", "ms", "prof", "the"})


def name_hash(word: str) -> int:
    return hash32(fold(word))


def speaker_hashes(speaker: str | None) -> tuple[int, int]:
    """For the first and the last word of a name, since a query may use either."""
    names = [m["name"] for m in NAME_WORD.finditer(speaker or "") if fold(m[0]) not in _TITLES]
    return (name_hash(names[0]), name_hash(names[-1])) if names else (0, 0)


def without_names(text: str, hashes: Collection[int]) -> str:
    if not hashes:
        return text
    return NAME_WORD.sub(lambda word: "" if name_hash(word["name"]) in hashes else word[0], text)
