"""A memory as callers see it: what is stored, and what follows from it at a given time."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import ConfigDict

from app.domain.memory import Memory
from app.domain.strength import strength

Tier = Literal["working", "short_term", "long_term", "procedural"]

_WORKING_MEMORIES = 7
_LONG_TERM_IMPORTANCE = 0.7
_LONG_TERM_USES = 3


class MemoryView(Memory):
    """One version of something remembered. Its content never changes; its labels may."""

    model_config = ConfigDict(title="Memory")

    tier: Tier
    """Describes the memory. It never decides whether the memory can be recalled."""
    strength: float
    """1 when just stored or used, falling towards 0 with disuse."""


def view(memory: Memory, now: datetime) -> MemoryView:
    idle = (now - (memory.usage.last_used_at or memory.created_at)) / timedelta(hours=1)
    retained = strength(memory.type, memory.importance, memory.usage.uses, idle)
    return MemoryView.model_validate(
        vars(memory) | {"tier": _tier(memory), "strength": round(retained, 4)}
    )


def _tier(memory: Memory) -> Tier:
    if memory.type == "procedure":
        return "procedural"
    if memory.newer < _WORKING_MEMORIES:
        return "working"
    if memory.importance >= _LONG_TERM_IMPORTANCE or memory.usage.uses >= _LONG_TERM_USES:
        return "long_term"
    return "short_term"
