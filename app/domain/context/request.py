"""What a caller asks of a context, and how recall's results are chosen for it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.domain.context.formats import RECALLED, Format
from app.domain.context.packing import Packed, Packer, TokenBudget
from app.domain.memories.detail import Detail, text_at
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.recall.abstention import Abstention
from app.domain.recall.ranking import Ranked
from app.domain.recall.request import Question

PINNED, RULES, PROFILE = "Pinned", "Rules", "Profile"
SECTIONS = (PINNED, RULES, PROFILE, RECALLED)

Neighbours = Mapping[UUID, tuple[Memory | None, Memory | None]]
"""The turns before and after each turn."""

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

    def text_of(self, memory: Memory) -> str:
        return text_at(memory, self.detail) if self.detail else memory.abstract or memory.content


class Context(Packed):
    recall_id: UUID
    abstained: Abstention | None
    degraded: bool


def pack_results(
    packer: Packer,
    request: ContextRequest,
    results: Sequence[tuple[Ranked, Memory]],
    rivals: Mapping[UUID, Sequence[UUID]],
    neighbours: Neighbours,
) -> None:
    """A budget is a ceiling: what is far behind the best result is left out, even if it fits."""
    for n, (ranked, memory) in enumerate(results):
        if results[0][0].total - ranked.total > _LOG_ODDS_TO_IRRELEVANCE and not request.limit:
            break
        is_leading, own_rivals = n < _LEADING, rivals.get(memory.id, ())
        if memory.id not in packer.included and packer.is_repeat(memory):
            continue
        text = request.text_of(memory)
        if packer.offer(RECALLED, memory, text, rivals=own_rivals, may_shorten=is_leading):
            for turn in _needed(memory, *neighbours.get(memory.id, (None, None)), is_leading):
                packer.offer(RECALLED, turn, turn.abstract or text_at(turn, "overview"))


def _needed(
    turn: Memory, before: Memory | None, after: Memory | None, is_leading: bool
) -> Iterator[Memory]:
    """What a reply replies to, and the answer to a question."""
    is_short = len(turn.content.split()) < _WORDS_TO_STAND_ALONE
    if before and (is_short or (is_leading and asks(before.content))):
        yield before
    if after and asks(turn.content) and (is_short or is_leading):
        yield after
