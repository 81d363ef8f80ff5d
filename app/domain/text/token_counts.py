"""Measuring text in tokens, and cutting it to fit."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

_MOST_CHARACTERS_PER_TOKEN = 12


class Counter(NamedTuple):
    name: str
    count: Callable[[str], int]

    def shorten(self, text: str, budget: int) -> str:
        """The text, or as much of its start as fits with an ellipsis, which may be nothing."""
        longest = _MOST_CHARACTERS_PER_TOKEN * budget
        if len(text) <= longest and self.count(text) <= budget:
            return text
        lengths = range(1, min(len(text), longest) + 1)
        length = bisect_right(lengths, budget, key=lambda n: self.count(clip(text, n)))
        # More text is nearly always more tokens, and a search that trusts this must check.
        return cut if length and self.count(cut := clip(text, length)) <= budget else ""


BYTES = Counter("bytes", lambda text: len(text.encode()))


def clip(text: str, characters: int) -> str:
    """At most some characters and an ellipsis, ending with a whole word where there are words."""
    if len(text) <= characters:
        return text
    whole_words = text[: characters + 1].rpartition(" ")[0]
    return f"{(whole_words if 2 * len(whole_words) > characters else text[:characters]).rstrip()}…"
