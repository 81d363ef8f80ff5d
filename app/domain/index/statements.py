"""What the index holds of a statement: a span of a memory that says something lasting."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args
from uuid import UUID, uuid5

import numpy as np

from app.domain.memory import Memory
from app.domain.text.hashing import hash32

Topic = Literal[
    "name", "age", "origin", "language", "faith", "contact", "location", "dwelling", "kitchen",
    "partner", "children", "family", "friends", "pets", "job", "colleagues", "schedule", "study",
    "skills", "money", "paperwork", "allergy", "diet", "condition", "medication", "disability",
    "mind", "sobriety", "body", "providers", "fitness", "food", "drink", "music", "screen",
    "reading", "games", "hobby", "fandom", "clothes", "shopping", "travel", "social", "vehicle",
    "transport", "phone", "computer", "software", "gear", "stack", "infra", "conventions",
    "project", "answers", "events",
]  # fmt: skip
TOPICS: tuple[Topic, ...] = get_args(Topic)
TRAITS = ("lasting", "constraint", "preference", "plan", "other", "change", "dislike", "habit")
GIST = 128

STATEMENT = np.dtype(
    [
        ("start", "<u4"),
        ("stop", "<u4"),
        ("time", "<i8"),  # Unix microseconds.
        ("who", "<u4"),  # A hash of the speaker, the subject and the namespace.
        *((trait, "u1") for trait in TRAITS),  # Chances, with 255 for certain.
        ("negated", "?"),
        ("topics", "u1", (len(TOPICS),)),
        ("gist", "i1", (GIST,)),  # The main components of its vector, with 255 for a length of 1.
    ]
)
PLACED = np.dtype([("seq", ">i4"), *STATEMENT.descr])
"""As it is read. A merge changes `seq`, so that is not stored in the record."""

Kind = Literal["fact", "preference", "constraint", "plan"]
State = Literal["current", "outdated", "dismissed"]
DOUBTFUL, SURE, BINDING = range(3)
"""A statement's weight. A doubtful one is never listed, and a binding one is a sure constraint."""
OUTDATES = 0.3
"""From this chance on, a later statement outdates an earlier one."""
SURELY_OUTDATES = 0.6
"""From this one on, recall lifts the later one above a memory that says little else."""
MAY_OUTDATE = 0.15
"""From this one on, a context shows the later one first, and marks neither."""
_LIKELY = 128
_SURELY_LASTING = 165
"""More than even, since the examples have more lasting clauses than conversations do."""


class Successor(NamedTuple):
    memory_id: UUID
    seq: int
    start: int
    stop: int


class Mark(NamedTuple):
    """On a statement that is not current, or that may not be."""

    start: int
    stop: int
    state: State
    successors: list[Successor]
    """The latest first."""
    chance: float
    """That the likeliest of them replaces it."""


Marks = Mapping[UUID, Sequence[Mark]]
"""By memory."""


def successors(marks: Iterable[Mark]) -> list[Successor]:
    return [one for mark in marks if mark.state == "outdated" for one in mark.successors]


def statement_id(memory_id: UUID, start: int) -> UUID:
    return uuid5(memory_id, str(start))


def who(memory: Memory) -> int:
    """Only statements that agree in this can outdate each other."""
    return hash32(
        repr(
            [(name or "").casefold() for name in (memory.speaker, memory.subject, memory.namespace)]
        )
    )


def kind_of(record: np.void) -> Kind:
    chances: dict[Kind, int] = {kind: int(record[kind]) for kind in get_args(Kind)[1:]}
    chances["fact"] = 255 - sum(chances.values())
    # To miss a constraint does more harm than to see one too many.
    chances["constraint"] *= 2
    return max(chances, key=chances.__getitem__)


def weight_of(record: np.void) -> int:
    if kind_of(record) == "constraint" and record["lasting"] >= _LIKELY:
        return BINDING
    return SURE if record["lasting"] >= _SURELY_LASTING else DOUBTFUL


def has(record: np.void, trait: str) -> bool:
    return bool(record[trait] >= _LIKELY)


def topics_of(record: np.void) -> list[Topic]:
    """The main one first."""
    main, *others = np.argsort(record["topics"], kind="stable")[:-4:-1]
    return [TOPICS[main], *(TOPICS[n] for n in others if record["topics"][n] >= _LIKELY * 0.7)]
