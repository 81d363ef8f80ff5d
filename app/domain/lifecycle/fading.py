"""Which memories the decay pass archives, and which ones give way at capacity."""

import heapq
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from app.domain.strength import Trace
from app.domain.tenancy.policy import Policy, Protection


class Standing(NamedTuple):
    """What is read of a memory to decide whether it stays."""

    seq: int
    id: UUID
    trace: Trace
    protections: frozenset[Protection]
    is_redundant: bool
    """It is a summary that has displaced none of its parents."""


def has_faded(memory: Standing, policy: Policy, now: datetime) -> bool:
    trace = memory.trace
    return (
        memory.protections.isdisjoint(policy.decay_spares)
        and trace.importance < policy.archive_below_importance
        and now - trace.idle_since >= timedelta(days=policy.archive_after_idle_days)
        and trace.strength(now) < policy.archive_below_strength
    )


def weakest(
    memories: Iterable[Standing], count: int, now: datetime, wanted: Collection[int] = ()
) -> list[Standing]:
    """The first to give way. Those whose `seq` is `wanted` are the last.

    Strength alone would keep only the newest, so importance counts for as much.
    """

    def claim(memory: Standing) -> tuple[bool, bool, bool, float, int]:
        trace = memory.trace
        return (
            memory.seq in wanted,
            not memory.is_redundant,
            bool(memory.protections - {"turn"}),
            trace.importance + trace.strength(now) + trace.use / 2,
            memory.seq,
        )

    return heapq.nsmallest(count, memories, key=claim)
