"""Links between memories."""

from typing import Literal, Self
from uuid import UUID

from pydantic import model_validator

from app.domain.fields import Id, Input, Output
from app.domain.memories.detail import IndexEntry

LinkType = Literal["causal", "temporal", "entity", "supports", "associative"]


class NewLink(Input):
    """The source caused, came before or supports the target. Both are in one scope."""

    source_id: Id
    target_id: Id
    type: LinkType

    @model_validator(mode="after")
    def _two_memories(self) -> Self:
        if self.source_id == self.target_id:
            raise ValueError("`source_id` and `target_id` must differ")
        return self


class Link(Output):
    id: UUID | None = None
    """Null for one that was found, and is not stored."""
    source_id: UUID
    target_id: UUID
    type: LinkType
    entity: str | None = None
    """What both mention."""
    similarity: float | None = None


class Neighbourhood(Output):
    memories: list[IndexEntry]
    """The nearest first."""
    links: list[Link]
    truncated: bool
