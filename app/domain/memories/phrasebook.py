"""Covering a run of words with set phrases, in one pass over it.

Phrases are separated by ";" and their slots by spaces. In a slot, "|" separates alternatives, "_"
joins words, a final "?" makes it optional, and a name in capitals stands for a class of words.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

PAUSE = ","


class Cover(NamedTuple):
    """Ordered so that the least is the best reading."""

    left_over: int = 0
    phrases: int = 0
    kinds: int = 0


class Phrasebook:
    def __init__(self, phrases: Mapping[int, str], classes: Mapping[str, str]) -> None:
        """Each key of `phrases` is a bit, which `Cover.kinds` has if such a phrase was used."""
        self._classes = classes
        self._moves: list[dict[str, list[int]]] = [{}]
        self._ends: dict[int, int] = {}
        for kind, listed in phrases.items():
            for phrase in listed.split(";"):
                self._ends |= dict.fromkeys(self._add(phrase), kind)
        self.words = frozenset(word for moves in self._moves for word in moves)

    def cover(self, words: Iterable[str]) -> Cover:
        """A pause costs nothing, and may fall inside a phrase."""
        # Plain tuples, since a Cover takes several times as long to build.
        best = (0, 0, 0)
        begun: dict[int, tuple[int, int, int]] = {}
        for word in words:
            begun[0] = best
            reached = dict(begun) if word == PAUSE else {}
            best = (best[0] + (word != PAUSE), best[1], best[2])
            for state, before in begun.items():
                for target in self._moves[state].get(word, ()):
                    if target not in reached or before < reached[target]:
                        reached[target] = before
                    if kind := self._ends.get(target):
                        best = min(best, (before[0], before[1] + 1, before[2] | kind))
            begun = reached
        return Cover(*best)

    def _add(self, phrase: str) -> list[int]:
        states = [0]
        for slot in phrase.split():
            target = self._new_state()
            for name in slot.removesuffix("?").split("|"):
                for alternative in self._classes[name].split() if name.isupper() else [name]:
                    self._link(states, alternative.split("_"), target)
            states = [*states, target] if slot.endswith("?") else [target]
        return [state for state in states if state]

    def _link(self, states: list[int], words: list[str], target: int) -> None:
        for place, word in enumerate(words, start=1):
            step = target if place == len(words) else self._new_state()
            for state in states:
                self._moves[state].setdefault(word, []).append(step)
            states = [step]

    def _new_state(self) -> int:
        self._moves.append({})
        return len(self._moves) - 1
