"""A session: the memories of a scope that share a `session_id`."""

from datetime import datetime

from pydantic import Field

from app.domain.fields import Output


class Session(Output):
    session_id: str
    started_at: datetime
    last_written_at: datetime
    ended_at: datetime | None
    """A later write opens it again."""
    memories: int

    number: int = Field(exclude=True)
