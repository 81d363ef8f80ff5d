"""Embedding a query on another core while its scope's index is being read."""

from collections.abc import Callable, Collection, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from app.domain.text.speakers import without_names

Embedding = TypeVar("Embedding")

_MOST_SCOPES = 10_000
_MOST_SPEAKERS = 64
_THREADS = 40


class HeadStart:
    """The text to embed leaves out the scope's speakers, whom only the index knows.

    So this guesses them from the scope's last queries. A wrong guess costs one embedding.
    """

    def __init__(self) -> None:
        self._speakers: dict[Hashable, frozenset[int]] = {}
        self._threads = ThreadPoolExecutor(_THREADS, "embedding")

    def begin(
        self, scope: Hashable, text: str, embed: Callable[[str], Embedding]
    ) -> Callable[[str, Collection[int]], Embedding]:
        """Returns a function that, given the real text and its speakers, gives its embedding."""
        known = self._speakers.get(scope, frozenset())
        guess = without_names(text, known)
        early = self._threads.submit(embed, guess)

        def finish(actual: str, speakers: Collection[int]) -> Embedding:
            if actual == guess:
                return early.result()
            if len(self._speakers) >= _MOST_SCOPES:
                self._speakers.clear()
            kept = known if len(known) < _MOST_SPEAKERS else frozenset()
            self._speakers[scope] = kept.union(speakers)
            return embed(actual)

        return finish

    def close(self) -> None:
        self._threads.shutdown()
