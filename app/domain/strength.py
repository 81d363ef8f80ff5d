"""How well a memory is retained, on an Ebbinghaus curve. Computed on read, never stored."""

import math

from app.domain.memory import MemoryType

DECAY_PER_HOUR: dict[MemoryType, float] = {
    "architecture": 0.0008,
    "decision": 0.004,
    "message": 0.004,
    "preference": 0.006,
    "fact": 0.012,
    "research": 0.012,
    "task": 0.03,
    "procedure": 0.0,
}
_MOST_USES_COUNTED = 20


def strength(type: MemoryType, importance: float, uses: int, idle_hours: float) -> float:
    """1 when just stored or used, falling towards 0. Importance and use slow the fall."""
    stability = (1 + 4 * importance) * (1 + math.log1p(min(uses, _MOST_USES_COUNTED)))
    return math.exp(-DECAY_PER_HOUR[type] * max(idle_hours, 0) / stability)
