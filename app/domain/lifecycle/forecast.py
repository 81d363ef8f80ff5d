"""A memory's strength over time, for plotting."""

from datetime import datetime, timedelta

from app.domain.fields import Output
from app.domain.memory import Memory
from app.domain.strength import Trace

_STEPS = 60


class StrengthPoint(Output):
    at: datetime
    strength: float


class StrengthCurve(Output):
    now: StrengthPoint
    points: list[StrengthPoint]
    """In order, from its last use. The times of earlier uses are not kept."""


def forecast(memory: Memory, now: datetime, days: int) -> StrengthCurve:
    trace = Trace.of(memory)
    start = min(trace.idle_since, now)
    span = now + timedelta(days=days) - start

    def point(at: datetime) -> StrengthPoint:
        return StrengthPoint(at=at, strength=round(trace.strength(at), 4))

    # The curve is steepest at its start, so the points are closest there.
    times = (start + span * (step / _STEPS) ** 2 for step in range(_STEPS + 1))
    return StrengthCurve(now=point(now), points=[point(at) for at in times])
