"""A scope in figures."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.domain.fields import Output
from app.domain.lifecycle.fading import Standing
from app.domain.tenancy.policy import Policy

_MOST_CITED = 20
_WEIGHTS = {"fresh": 0.3, "consistent": 0.3, "approved": 0.1, "indexed": 0.15, "room": 0.15}


class Health(Output):
    score: float
    """The weighted mean of the parts. Each is from 0 to 1, and higher is better."""
    parts: dict[str, float]


class Sample(Output):
    count: int = 0
    memory_ids: list[UUID] = Field(default_factory=list)
    """Up to twenty."""


class SessionFigures(Output):
    session_id: str
    memories: int
    characters: int
    compression: float | None
    """How many times longer it is than its summary."""


class Analytics(Output):
    memories: int = 0
    """Current ones, without small talk. All that follows is about these."""
    health: Health
    tiers: dict[str, int] = Field(default_factory=dict)
    types: dict[str, int] = Field(default_factory=dict)
    domains: dict[str, int] = Field(default_factory=dict)
    """The fifty most frequent, as with `concepts`."""
    concepts: dict[str, int] = Field(default_factory=dict)
    stale: Sample = Sample()
    conflicting: Sample = Sample()
    sessions: int = 0
    latest_sessions: list[SessionFigures] = Field(default_factory=list)


@dataclass
class Census:
    """Counts memories as they stream past."""

    policy: Policy
    next_seq: int
    now: datetime
    tiers: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    stale: int = 0
    stale_ids: list[UUID] = field(default_factory=list)
    disliked: int = 0

    def count(self, memory: Standing) -> None:
        trace, newer = memory.trace, self.next_seq - memory.seq - 1
        self.tiers[trace.tier_after(newer, self.policy.working_memories)] += 1
        self.types[trace.type] += 1
        self.disliked += trace.votes < 0
        is_weak = trace.strength(self.now) < self.policy.archive_below_strength
        if is_weak and "turn" not in memory.protections:
            self.stale += 1
            self.stale_ids += [memory.id][: _MOST_CITED - len(self.stale_ids)]

    def health(self, conflicting: int, pending: int) -> Health:
        total = self.types.total()
        faults = {
            "fresh": self.stale,
            "consistent": conflicting,
            "approved": self.disliked,
            "indexed": pending,
        }
        parts = {name: max(1 - count / max(total, 1), 0) for name, count in faults.items()}
        # Room counts only in the last quarter of a capacity.
        parts["room"] = (
            min(max(4 * (1 - total / self.policy.capacity), 0), 1) if self.policy.capacity else 1
        )
        score = sum(_WEIGHTS[name] * part for name, part in parts.items())
        return Health(score=round(score, 3), parts={name: round(p, 3) for name, p in parts.items()})
