"""The audit trail: one hash chain for each scope, holding ids and no content."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic_core import to_jsonable_python

from app.domain.fields import Output
from app.domain.memory import Memory
from app.domain.times import canonical_time

Action = Literal[
    "created",
    "superseded",
    "reinforced",
    "relabelled",
    "archived",
    "restored",
    "consolidated",
    "review_due",
    "voted",
    "enrolled",
    "reviewed",
    "unenrolled",
    "linked",
    "unlinked",
    "compressed",
    "erased",
    "imported",
    "moved_in",
    "conflict_found",
    "conflict_resolved",
    "session_started",
    "session_ended",
    "gap_declared",
    "gap_removed",
    "policy_changed",
    "reindex_requested",
    "statement_changed",
    "scope_erased",
    "scope_merged",
    "feed_created",
    "feed_changed",
    "feed_removed",
    "webhook_created",
    "webhook_changed",
    "webhook_removed",
    "key_created",
    "key_rotated",
    "key_revoked",
    "incident_opened",
    "tenant_changed",
    "tenant_erased",
]

START = "0" * 64
"""The hash before the first row."""


@dataclass(frozen=True)
class Change:
    action: Action
    subject_id: UUID | None = None
    related_id: UUID | None = None
    fields: Sequence[str] = ()
    digest: str | None = None

    @classmethod
    def to(
        cls,
        memory: Memory,
        action: Action,
        related_id: UUID | None = None,
        fields: Sequence[str] = (),
    ) -> Self:
        return cls(action, memory.id, related_id, fields, digest(memory))


class AuditRow(Output):
    number: int
    """From 1, with no gaps."""
    at: datetime
    action: str
    key_id: UUID | None
    """Who did it. Null for the operator and for maintenance."""
    subject_id: UUID | None
    """The memory, key or incident that it was done to."""
    related_id: UUID | None
    fields: list[str]
    """The names of the fields that changed, or why a memory was archived."""
    digest: str | None
    """Commits to what the memory said, under a salt that is erased with it."""
    hash: str


class Head(Output):
    length: int = 0
    hash: str = START


class TrailCheck(Output):
    valid: bool
    head: Head
    """Keep a copy elsewhere, and no one can rewrite the rows up to it unnoticed."""
    first_bad_row: int | None = None
    problem: Literal["altered", "removed"] | None = None


def digest(memory: Memory) -> str:
    """A plain hash of a short text could be guessed."""
    said = json.dumps([memory.receipt.sha256, to_jsonable_python(memory.evidence)], sort_keys=True)
    return hmac.digest(memory.salt, said.encode(), "sha256").hex()


def extend(
    head: Head, changes: Iterable[Change], key_id: UUID | None, at: datetime
) -> Iterator[AuditRow]:
    previous = head.hash
    for number, change in enumerate(changes, start=head.length + 1):
        row = AuditRow(number=number, at=at, key_id=key_id, hash="", **vars(change))
        previous = link(previous, row)
        yield row.model_copy(update={"hash": previous})


def link(previous: str, row: AuditRow) -> str:
    ids = [id and str(id) for id in (row.key_id, row.subject_id, row.related_id)]
    parts = [previous, row.number, canonical_time(row.at), row.action, *ids, row.fields, row.digest]
    return hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()


def check(rows: Iterable[AuditRow], head: Head) -> TrailCheck:
    """`rows` are in order, and end at the head."""
    length, previous = 0, START
    for row in rows:
        if row.number != length + 1:
            break
        if row.hash != link(previous, row):
            return TrailCheck(valid=False, head=head, first_bad_row=row.number, problem="altered")
        length, previous = row.number, row.hash
    if length < head.length:
        return TrailCheck(valid=False, head=head, first_bad_row=length + 1, problem="removed")
    if (length, previous) != (head.length, head.hash):
        bad_row = min(length, head.length + 1)
        return TrailCheck(valid=False, head=head, first_bad_row=bad_row, problem="altered")
    return TrailCheck(valid=True, head=head)
