"""Cleaning up after a key."""

from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from app.domain.fields import Id, Input, Output, Time
from app.domain.memory import Memory

IncidentAction = Literal["archive", "revert", "erase"]


class IncidentRequest(Input):
    key_id: Id
    since: Time
    until: Time | None = None
    """Now, by default."""
    action: IncidentAction
    dry_run: bool = False
    wait: bool = False
    user_requested: bool = False

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.until and self.until < self.since:
            raise ValueError("`until` must not be before `since`")
        return self


class Incident(Output):
    """A job over every memory that one key wrote in a span of time."""

    id: UUID
    key_id: UUID
    since: datetime
    until: datetime
    action: IncidentAction
    dry_run: bool
    found: int
    done: int
    finished: bool
    sample: list[UUID]
    """The ids of the first thousand that were found."""

    number: int = Field(exclude=True)
    requested_by: UUID = Field(exclude=True)
    after_scope: int = Field(exclude=True)
    after_seq: int = Field(exclude=True)

    def covers(self, memory: Memory) -> bool:
        in_span = self.since <= memory.created_at <= self.until
        return in_span and memory.provenance.key_id == self.key_id
