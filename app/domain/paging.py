"""Lists, a page at a time, newest first."""

import base64
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.domain.errors import Invalid
from app.domain.fields import Output

Item = TypeVar("Item")
Row = TypeVar("Row")


class Page(Output, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = None


@dataclass(frozen=True)
class Paging:
    """Asks for the rows before a position in the order of arrival."""

    limit: int
    before: int

    @classmethod
    def of(cls, limit: int, cursor: str | None) -> "Paging":
        if cursor is None:
            return cls(limit, 2**63 - 1)
        try:
            return cls(limit, struct.unpack(">q", base64.urlsafe_b64decode(cursor + "="))[0])
        except (ValueError, struct.error):
            raise Invalid("cursor: must be the `next_cursor` of an earlier page") from None

    @property
    def fetch(self) -> int:
        """One row more than is shown tells whether there is another page."""
        return self.limit + 1

    def page(
        self, rows: Sequence[Row], position: Callable[[Row], int], item: Callable[[Row], Item]
    ) -> Page[Item]:
        cursor = None
        if len(rows) > self.limit:
            last = struct.pack(">q", position(rows[self.limit - 1]))
            cursor = base64.urlsafe_b64encode(last).decode().rstrip("=")
        return Page(items=[item(row) for row in rows[: self.limit]], next_cursor=cursor)
