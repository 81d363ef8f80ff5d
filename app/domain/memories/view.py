"""A memory as callers see it: what is stored, and what follows from it at a given time."""

from datetime import datetime

from pydantic import ConfigDict

from app.domain.memory import Memory
from app.domain.strength import Tier, Trace


class MemoryView(Memory):
    """One version of something remembered. Its content never changes; its labels may."""

    model_config = ConfigDict(title="Memory")

    tier: Tier
    """Describes the memory. It never decides whether the memory can be recalled."""
    strength: float
    """1 when just stored or used, falling towards 0 with disuse."""


def view(memory: Memory, now: datetime) -> MemoryView:
    trace = Trace.of(memory)
    computed = {
        "tier": trace.tier_after(memory.newer, memory.working_memories),
        "strength": round(trace.strength(now), 4),
    }
    return MemoryView.model_validate(vars(memory) | computed)
