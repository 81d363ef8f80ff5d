"""How good a ranking of a conversation's turns is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from loadtests.conversations import Turn


class Measures(NamedTuple):
    """Each is a percentage."""

    recall_at_10: float
    """The share of the evidence turns that are in the top ten."""
    recall_at_5: float
    first_place: float
    """Whether the first result is evidence: precision at one."""
    session_hit_at_5: float
    """Whether an evidence session is among the first five distinct sessions."""


NO_TURN = -1
"""Stands in a ranking for a result that is not one of the turns."""
HEADINGS = ("recall@10", "recall@5", "first place", "session hit@5")


def measure(turns: Sequence[Turn], evidence: Sequence[int], ranking: Sequence[int]) -> Measures:
    def session(index: int) -> str | int:
        return index if index == NO_TURN else turns[index].session or index

    wanted = set(evidence)
    sessions = list(dict.fromkeys(map(session, ranking)))[:5]
    return Measures(
        recall_at_10=100 * len(wanted.intersection(ranking[:10])) / len(wanted),
        recall_at_5=100 * len(wanted.intersection(ranking[:5])) / len(wanted),
        first_place=100 * len(wanted.intersection(ranking[:1])),
        session_hit_at_5=100 * any(session(index) in sessions for index in wanted),
    )


def average(measured: Sequence[Measures]) -> Measures:
    return Measures(*map(fmean, zip(*measured, strict=True)))


def print_row(label: str, cells: Sequence[float | str]) -> None:
    texts = (cell if isinstance(cell, str) else f"{cell:.1f}" for cell in cells)
    print(f"{label:<52}" + "".join(f"{text:>15}" for text in texts))


Outcomes = Iterator[tuple[str, float]]
"""Each is from 0 to 1, and is averaged with the others of its name."""


def report(outcomes: Outcomes) -> None:
    by_name = defaultdict(list)
    for name, value in outcomes:
        by_name[name].append(value)
    for name, values in sorted(by_name.items()):
        print_row(f"{name} ({len(values)})", [100 * fmean(values)])
