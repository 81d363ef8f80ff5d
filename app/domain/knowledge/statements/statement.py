"""A statement as callers see it."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import numpy as np

from app.domain.fields import Input, Output
from app.domain.index.statements import Kind, State, Topic, has, kind_of, statement_id, topics_of
from app.domain.memory import Memory

OWNER, SOMEONE_ELSE = "user", "other"


class Statement(Output):
    """A span of a memory, word for word, that says something lasting about someone."""

    id: UUID
    memory_id: UUID
    text: str
    about: str
    """The memory's `subject`; or else `other` for someone whom the speaker mentions; or else its
    `speaker`, or `user`."""
    kind: Kind
    topics: list[Topic]
    """The main one first."""
    stated_at: datetime
    state: State
    outdated_by: list[UUID]
    """The statements that replace it, the latest first."""


class StatementPatch(Input):
    state: State
    """`outdated` is no longer true, and `dismissed` never was. `current` holds as of now."""
    user_requested: bool = False


class Wanted(NamedTuple):
    about: str | None = None
    kind: Kind | None = None
    topic: Topic | None = None
    include_outdated: bool = False


class Said(NamedTuple):
    """A statement with its memory."""

    memory: Memory
    record: np.void
    state: State = "current"
    outdated_by: tuple[UUID, ...] = ()

    @property
    def id(self) -> UUID:
        return statement_id(self.memory.id, self.span[0])

    @property
    def span(self) -> tuple[int, int]:
        return int(self.record["start"]), int(self.record["stop"])

    @property
    def text(self) -> str:
        return self.memory.content[slice(*self.span)]

    @property
    def about(self) -> str:
        own = SOMEONE_ELSE if has(self.record, "other") else self.memory.speaker or OWNER
        return self.memory.subject or own

    def view(self) -> Statement:
        return Statement(
            id=self.id,
            memory_id=self.memory.id,
            text=self.text,
            about=self.about,
            kind=kind_of(self.record),
            topics=topics_of(self.record),
            stated_at=self.memory.shown_at,
            state=self.state,
            outdated_by=list(self.outdated_by),
        )
