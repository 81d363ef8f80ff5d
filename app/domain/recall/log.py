"""What is kept of a recall: ids, and never the query."""

from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.domain.fields import Output


class LoggedRecall(Output):
    id: UUID
    key_id: UUID
    at: datetime
    memory_ids: list[UUID]
    """In the order returned."""
    abstained: str | None
    scope_ids: list[int] = Field(exclude=True)
