"""What is read of a memory once it is on the shortlist."""

from typing import NamedTuple

from app.domain.memory import Status
from app.domain.strength import Trace


class Candidate(NamedTuple):
    trace: Trace
    status: Status
    confidence: float | None
    domain: str | None
    novelty: float | None
    cosine: float | None
    """To the query as it was embedded. None when there is no vector."""
    pointed_cosine: float | None
