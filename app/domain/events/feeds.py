"""Feeds: what is polled into a scope, and how an entry becomes a draft."""

import hmac
from datetime import datetime, timedelta
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from app.domain.draft import Draft
from app.domain.events.feed_entry import FeedEntry
from app.domain.fields import Input, Names, Output, ScopeName
from app.domain.memory import MemoryType
from app.domain.tenancy.addresses import WebUrl

CHANNEL = "feed"

_Interval = Annotated[int, Field(ge=60, le=30 * 86_400)]
_LONGEST_BACK_OFF = timedelta(hours=6)
_TITLE_CHARACTERS = 500


class FeedRequest(Input):
    scope: ScopeName
    url: WebUrl
    interval_seconds: _Interval = 3600
    type: MemoryType = "research"
    tags: Names = Field(default_factory=list)
    """Each of its memories gets these, and the `type`."""
    user_requested: bool = False
    """Stands for each of its writes, where the policy requires that."""
    enabled: bool = True


class FeedPatch(Input):
    """Omitted fields stay. From now on, the feed writes as the key that sends this."""

    url: WebUrl | None = None
    interval_seconds: _Interval | None = None
    type: MemoryType | None = None
    tags: Names | None = None
    user_requested: bool | None = None
    enabled: bool | None = None


class Poll(Output):
    at: datetime
    outcome: Literal["read", "not_modified", "failed"]
    stored: int = 0
    """How many memories are new."""
    left: int = 0
    """New entries that wait for the next poll."""
    error: str | None = None


class Feed(Output):
    id: UUID
    scope: str
    url: str
    interval_seconds: int
    type: MemoryType
    tags: list[str]
    user_requested: bool
    enabled: bool
    """Whether it is on the schedule."""
    key_id: UUID
    """The key that it writes as."""
    failures: int
    """Polls that have failed in a row."""
    last_poll: Poll | None
    created_at: datetime

    number: int = Field(exclude=True)
    scope_id: int = Field(exclude=True)
    etag: str | None = Field(exclude=True)
    last_modified: str | None = Field(exclude=True)
    secret: bytes = Field(exclude=True, repr=False)

    def mark(self, entry: FeedEntry) -> int:
        """Recognises an entry again. A plain hash of its id could be guessed."""
        digest = hmac.digest(self.secret, entry.identity.encode(), "sha256")
        return int.from_bytes(digest[:8], signed=True)

    def draft(self, entry: FeedEntry, most_bytes: int, now: datetime) -> Draft:
        repeats_title = entry.text.startswith(entry.title)
        content = entry.text if repeats_title else f"{entry.title}\n\n{entry.text}".strip()
        published = datetime.fromisoformat(entry.published) if entry.published else None
        return Draft(
            scope=self.scope,
            content=content.encode()[:most_bytes].decode(errors="ignore"),
            title=entry.title[:_TITLE_CHARACTERS] or None,
            type=self.type,
            tags=self.tags,
            metadata={"feed_id": str(self.id)},
            evidence=[entry.link] if entry.link else None,
            occurred_at=published if published and published <= now else None,
            user_requested=self.user_requested,
        )

    def wait_after(self, failures: int) -> timedelta:
        interval = timedelta(seconds=self.interval_seconds)
        doubled = interval * (1 << min(max(failures - 1, 0), 10))
        return max(min(doubled, _LONGEST_BACK_OFF), interval)
