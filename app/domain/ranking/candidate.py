"""What is read of a memory once it is on the shortlist."""

from datetime import datetime
from typing import NamedTuple

from app.domain.memory import MemoryType, Status


class Candidate(NamedTuple):
    type: MemoryType
    status: Status
    importance: float
    confidence: float | None
    domain: str | None
    idle_since: datetime
    uses: int
    votes: int
    cosine: float | None
    """To the query as it was embedded. None when there is no vector."""
    pointed_cosine: float | None
