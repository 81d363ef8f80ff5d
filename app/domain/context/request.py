"""What a caller asks of a context, and what it answers."""

from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.domain.context.formats import RECALLED, Format
from app.domain.context.packing import Packed, TokenBudget
from app.domain.memories.detail import Detail, text_at
from app.domain.memory import Memory
from app.domain.recall.abstention import Abstention
from app.domain.recall.request import Options, Question

PINNED, RULES, PROFILE = "Pinned", "Rules", "Profile"
SECTIONS = (PINNED, RULES, PROFILE, RECALLED)

_TOKENS_PER_CANDIDATE = 20
_LOG_ODDS_TO_IRRELEVANCE = 9


class ContextOptions(Options):
    """A request for a context, less what it is for."""

    token_budget: TokenBudget = 1500
    format: Format = "markdown"
    limit: Annotated[int, Field(ge=1, le=200)] | None = None
    """The most results to consider. By default it follows from the budget."""
    detail: Detail | None = None
    """By default, the writer's `abstract` where there is one, and otherwise the content."""
    include_rules: bool = False
    """The scopes' verified procedures."""
    include_profile: bool = False
    """A few sentences on the first scope's owner."""

    @property
    def depth(self) -> int:
        return self.limit or min(max(self.token_budget // _TOKENS_PER_CANDIDATE, 10), 200)

    @property
    def within(self) -> float:
        """A budget is a ceiling: what is far behind the best is left out, even if it fits."""
        return float("inf") if self.limit else _LOG_ODDS_TO_IRRELEVANCE

    def text_of(self, memory: Memory) -> str:
        return text_at(memory, self.detail) if self.detail else memory.abstract or memory.content


class ContextRequest(ContextOptions, Question):
    """Without a `query`, the context holds what is most important and most recent."""


class Context(Packed):
    recall_id: UUID
    abstained: Abstention | None
    degraded: bool
