"""A scope: whose memories they are, and the unit of locking, statistics and erasure."""

from dataclasses import dataclass
from datetime import datetime

from app.domain.fields import Output
from app.domain.policy import Policy


@dataclass(frozen=True)
class Scope:
    id: int
    name: str
    next_seq: int
    policy: Policy
    active_model: str | None
    """The model whose vectors recall uses."""
    target_model: str | None
    """The model whose vectors are being built. It becomes the active one when it has them all."""
    embedded_before: int
    """Every memory with a lower `seq` has its vectors from the target model."""
    read_at: datetime
    """The database's clock, which all replicas share, as this row was read or locked."""

    def first_unembedded(self, model: str) -> int:
        return self.embedded_before if model == self.target_model else 0


class ScopeSummary(Output):
    scope: str
    memories: int
    """How many are current."""
    created_at: datetime


class Stats(Output):
    scope: str
    memories: int = 0
    """How many are current."""
    superseded: int = 0
    archived: int = 0
    expired: int = 0
    pending_index: int = 0
    """How many still wait for their vectors. Keywords find them already."""
    embedding_model: str | None = None
    """The model whose vectors recall uses."""
