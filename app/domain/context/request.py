"""What a caller asks of a context, and how recall's results are chosen for it."""

from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.domain.context.formats import RECALLED, Format
from app.domain.context.packing import Packed, Packer, TokenBudget
from app.domain.memories.detail import Detail, text_at
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.recall.abstention import Abstention
from app.domain.recall.corpus import Sides
from app.domain.recall.finishing import Found, Neighbours
from app.domain.recall.request import Question

PINNED, RULES, PROFILE = "Pinned", "Rules", "Profile"
SECTIONS = (PINNED, RULES, PROFILE, RECALLED)

_TOKENS_PER_CANDIDATE = 20
_LEADING = 3
"""So many of the best results are shortened to fit, and come with both their neighbours."""
_LOG_ODDS_TO_IRRELEVANCE = 9
_WORDS_TO_STAND_ALONE = 8


class ContextRequest(Question):
    """Without a `query`, the context holds what is most important and most recent."""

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


class Context(Packed):
    recall_id: UUID
    abstained: Abstention | None
    degraded: bool


def pack_results(packer: Packer, request: ContextRequest, found: Found, beside: Neighbours) -> None:
    for n, (ranked, memory) in enumerate(found.results):
        if found.results[0][0].total - ranked.total > request.within:
            break
        text, rivals = request.text_of(memory), found.rivals.get(memory.id, ())
        is_hopeless = n >= _LEADING and not packer.may_fit(text)
        if memory.id not in packer.included and (is_hopeless or packer.is_repeat(memory)):
            continue
        if packer.offer(RECALLED, memory, text, rivals=rivals, may_shorten=n < _LEADING):
            for turn in beside.get(ranked.row, ()):
                is_before = (turn.occurred_at, turn.seq) < (memory.occurred_at, memory.seq)
                if not is_before or _is_short(memory) or asks(turn.content):
                    packer.offer(RECALLED, turn, turn.abstract or text_at(turn, "overview"))


def sides_needed(found: Found) -> dict[int, Sides]:
    """By row: what a reply may reply to, and the answer to a question."""
    return {
        ranked.row: (True, asks(memory.content))
        for n, (ranked, memory) in enumerate(found.results)
        if n < _LEADING or _is_short(memory)
    }


def _is_short(turn: Memory) -> bool:
    return len(turn.content.split(maxsplit=_WORDS_TO_STAND_ALONE)) < _WORDS_TO_STAND_ALONE
