"""A text's wording as a set of small numbers, in any script."""

import re
from collections.abc import Iterable
from itertools import pairwise
from zlib import crc32

FEATURES = 32768

# Scripts without spaces are read a character at a time.
_WORD = re.compile(
    r"[\u3040-\u9fff\u0e00-\u0e7f]|[^\s!-/:-@\[-`{-~\u2000-\u303f\uff00-\uff20]+|[?!？]"
)
_DIGITS = re.compile(r"\d+")
_AFFIX = 4


def words(text: str) -> list[str]:
    return _WORD.findall(_DIGITS.sub("0", text.lower()).replace("'", "").replace("’", ""))


def hashed(names: Iterable[str]) -> list[int]:
    return sorted({crc32(name.encode()) % FEATURES for name in names})


def wording(text: str) -> list[int]:
    """Words, pairs of words, and the beginnings and endings of the longer ones."""
    found = words(text)
    pairs = map(" ".join, pairwise(["^", *found, "$"]))
    affixes = (
        a for w in found if len(w) > _AFFIX for a in (f"{w[:_AFFIX]}-", f"-{w[1 - _AFFIX :]}")
    )
    return hashed([*found, *pairs, *affixes])
