"""A session: the memories of a scope that share a `session_id`."""

from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.domain.erasure import Erasure
from app.domain.fields import Output


class Session(Output):
    session_id: str
    started_at: datetime
    last_written_at: datetime
    ended_at: datetime | None
    """A later write opens it again."""
    memories: int

    number: int = Field(exclude=True)


class Wiped(Output):
    kept: list[UUID]
    decisions: list[str]
    """What was kept or, in a dry run, would be."""
    erasure: Erasure
