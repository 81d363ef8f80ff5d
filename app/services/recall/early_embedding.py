"""Embedding a query on another core while its scope's index is being read."""

from collections.abc import Callable, Collection, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

import regex

from app.domain.text.speakers import without_names

Embedding = TypeVar("Embedding")

_MOST_SCOPES = 10_000
_MOST_SPEAKERS = 64
_QUERIES_TO_KNOW_A_SCOPE = 8
_MAYBE_A_NAME = regex.compile(r" \p{Lu}\p{Ll}")
_THREADS = 40


class EarlyEmbedding:
    """The text to embed leaves out the scope's speakers, whom only the index knows.

    So this guesses them from the scope's last queries. A wrong guess costs one embedding, so
    while a scope is new to it, it does not guess at a query that may name someone.
    """

    def __init__(self) -> None:
        self._speakers: dict[Hashable, tuple[frozenset[int], int]] = {}
        """By scope, with how many of its queries were seen."""
        self._threads = ThreadPoolExecutor(_THREADS, "embedding")

    def begin(
        self, scope: Hashable, text: str, embed: Callable[[str], Embedding]
    ) -> Callable[[str, Collection[int]], Embedding]:
        """Returns a function that, given the real text and its speakers, gives its embedding."""
        known, seen = self._speakers.get(scope, (frozenset(), 0))
        guess = without_names(text, known)
        is_safe = guess and (seen >= _QUERIES_TO_KNOW_A_SCOPE or not _MAYBE_A_NAME.search(guess))
        early = self._threads.submit(copy_context().run, embed, guess) if is_safe else None

        def finish(actual: str, speakers: Collection[int]) -> Embedding:
            if len(self._speakers) >= _MOST_SCOPES:
                self._speakers.clear()
            kept = known if len(known) < _MOST_SPEAKERS else frozenset()
            self._speakers[scope] = kept.union(speakers), seen + 1
            return early.result() if early and actual == guess else embed(actual)

        return finish

    def close(self) -> None:
        self._threads.shutdown()
