"""Reading a scope's events from a cursor."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from app.domain.errors import Invalid
from app.domain.events.events import NOW, START, Event, EventPage, Position, stamp
from app.repository.database.transactions import Transaction
from app.repository.events import events
from app.repository.events.events import Source
from app.services.call import Call
from app.services.runtime import Runtime


class Reading(NamedTuple):
    events: list[tuple[Position, Event]]
    position: Position
    """Where to go on from."""
    has_more: bool = False


def list_events(call: Call, name: str, cursor: str | None, limit: int) -> EventPage:
    reading = read_from(call, name, cursor, limit)
    return EventPage(
        items=[event for _, event in reading.events],
        next_cursor=reading.position.cursor(name),
        has_more=reading.has_more,
    )


def read_from(
    call: Call, name: str, cursor: str | None, limit: int, field: str = "cursor"
) -> Reading:
    """From a scope that has since ended: the rest of its events, and then its namesake's."""
    call.caller.require("read", name)
    if cursor == NOW:
        return Reading([], ends(call.runtime, call.caller.tenant_id, [name])[name])
    position = Position.of(cursor, name, field) if cursor else START
    found: list[tuple[Position, Event]] = []
    with call.transaction() as tx:
        source = _source(tx, name, position, field)
        while source:
            trail = source.trail
            rows = events.between(
                tx, source.scope_id, position.number, source.length, limit + 1 - len(found)
            )
            found += (
                (Position(trail, row.number, stamp(row.at)), row.event(name, trail)) for row in rows
            )
            if len(found) > limit:
                return Reading(found[:limit], found[limit - 1][0], has_more=True)
            if source.name is not None:
                return Reading(found, source.end)
            position, source = START, _source(tx, name, START, field)
    return Reading(found, START)


def ends(runtime: Runtime, tenant_id: UUID, names: Collection[str]) -> dict[str, Position]:
    """Where a reader of each scope stands when it has seen everything."""
    with runtime.database.tenant(tenant_id) as tx:
        found = {source.name: source.end for source in events.named(tx, names)}
    return {name: found.get(name, START) for name in names}


def _source(tx: Transaction, name: str, position: Position, field: str) -> Source | None:
    if position == START:
        return next(iter(events.named(tx, [name])), None)
    source = events.with_trail(tx, position.trail)
    if (
        source is None
        or source.name not in (name, None)
        or not events.has_passed(tx, source, position)
    ):
        raise Invalid(
            f"{field}: is not in this scope's trail, as happens after a backup is restored; "
            "start again without it"
        )
    return source
