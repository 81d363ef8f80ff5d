"""What came of a write."""

from typing import Literal
from uuid import UUID

from pydantic import Field

from app.domain.fields import Output
from app.domain.memories.view import MemoryView

Outcome = Literal["created", "superseded", "reinforced", "skipped", "rejected"]


class WriteResult(Output):
    outcome: Outcome
    memory: MemoryView | None = None
    """The new memory or, when `reinforced`, the one that was repeated."""
    reason: str | None = None
    """Why nothing was stored."""
    conflicts: list[UUID] = Field(default_factory=list)
    """Current memories that this one contradicts. All of them stay current."""
    archived: list[UUID] = Field(default_factory=list)
    """What gave way to keep the scope within its capacity."""
    redacted: list[str] = Field(default_factory=list)
    """The kinds of thing that the policy masked."""
    blocks_removed: int = 0
    """How many of this service's own context blocks were left out of the content."""
    unknown_citations: list[UUID] = Field(default_factory=list)
    """Cited ids that are not memories of this scope."""
