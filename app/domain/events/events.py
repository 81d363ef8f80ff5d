"""Events: the rows of a scope's audit trail that consumers follow, and their place in it."""

import base64
import hashlib
import struct
from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple, Self, get_args
from uuid import UUID

from app.domain.errors import Invalid
from app.domain.fields import Output
from app.domain.memory import ArchiveReason

EventType = Literal[
    "stored",
    "superseded",
    "conflict_found",
    "consolidated",
    "compressed",
    "archived",
    "restored",
    "erased",
    "review_due",
    "scope_erased",
    "scope_merged",
]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)

TYPE_OF_ACTION: Mapping[str, EventType] = {
    **{name: name for name in EVENT_TYPES if name != "stored"},
    "created": "stored",
    "imported": "stored",
    "moved_in": "stored",
}

NOW = "now"
"""In place of a cursor, skips what has happened so far."""

# Theirs is another scope's trail, which this scope's readers have no right to.
_WITHOUT_RELATED = ("moved_in", "scope_merged")
_CURSOR = struct.Struct(">16sQI5s")


class Event(Output):
    id: str
    """The same however, and however often, the event is delivered."""
    type: EventType
    at: datetime
    scope: str | None
    """Null in a webhook that is sent after the scope's name was erased."""
    trail: UUID
    """Identifies the scope, and outlives its name. A scope that is begun again has a new one."""
    memory_id: UUID | None
    related_id: UUID | None
    """The successor, the other side of a conflict, or what took an archived memory's place."""
    reason: str | None
    """Why the service archived the memory."""


class EventPage(Output):
    items: list[Event]
    next_cursor: str
    """Never null: at the end, it finds the events that come later."""
    has_more: bool


def stamp(at: datetime | None) -> int:
    """Tells a row from the one that had its number before a backup was restored."""
    return round(at.timestamp() * 1e6) % 2**32 if at else 0


class Happening(NamedTuple):
    """What an event takes from its audit row."""

    number: int
    at: datetime
    action: str
    subject_id: UUID | None
    related_id: UUID | None
    fields: list[str] | None

    def event(self, scope: str | None, trail: UUID) -> Event:
        reasons = [f for f in self.fields or () if f in get_args(ArchiveReason)]
        return Event(
            id=f"evt_{trail.hex}_{self.number}_{stamp(self.at):08x}",
            type=TYPE_OF_ACTION[self.action],
            at=self.at,
            scope=scope,
            trail=trail,
            memory_id=self.subject_id,
            related_id=None if self.action in _WITHOUT_RELATED else self.related_id,
            reason=reasons[0] if reasons and self.action == "archived" else None,
        )


class Position(NamedTuple):
    """Just after a row of a trail. The default is the start of whichever trail a name has."""

    trail: UUID = UUID(int=0)
    number: int = 0
    stamp: int = 0

    @classmethod
    def of(cls, cursor: str, scope: str, field: str = "cursor") -> Self:
        try:
            trail, *place, _ = _CURSOR.unpack(base64.urlsafe_b64decode(cursor))
        except (ValueError, struct.error):
            raise Invalid(f"{field}: must be a cursor from an earlier page or event") from None
        position = cls(UUID(bytes=trail), *place)
        if position.cursor(scope) != cursor:
            raise Invalid(f"{field}: is not a cursor of this scope")
        return position

    def cursor(self, scope: str) -> str:
        # Once a scope is erased, only this check still ties its trail to its name.
        check = hashlib.sha256(self.trail.bytes + scope.encode()).digest()
        packed = _CURSOR.pack(self.trail.bytes, self.number, self.stamp, check)
        return base64.urlsafe_b64encode(packed).decode()


START = Position()
