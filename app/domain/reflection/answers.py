"""An answer in words, from recalled memories."""

import json
from collections.abc import Sequence
from datetime import tzinfo
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from app.domain.context.packing import TokenBudget
from app.domain.context.request import Context, ContextRequest
from app.domain.fields import Output, Prose, Text
from app.domain.memory import Memory
from app.domain.recall.abstention import Abstention
from app.domain.recall.request import RecallRequest
from app.domain.reflection.grounding import dates_of, invented, sources_of
from app.domain.reflection.prompt import Prompt, Reply, referred_to
from app.domain.times import day_in

DO_NOT_REMEMBER = "I don't remember."

_TASK = """Answer the question briefly, from these memories alone. In `citations`, give the `ref` of
    each memory that the answer rests on. Each memory has the date on which it was said: read
    "yesterday" from there. Where memories conflict, prefer the later and say so. If they do not
    hold the answer, leave `answer` and `citations` empty."""
_IN_VOICE = """ The entry in the section "Profile" describes the owner of these memories. Answer as
    the owner would, in the first person. Do not cite that entry."""


class AskRequest(RecallRequest):
    query: Prose
    limit: Annotated[int, Field(ge=1, le=200)] | None = None  # type: ignore[assignment]
    """The most results to consider. By default it follows from the budget."""
    token_budget: TokenBudget = 1500
    """For the memories that the model is shown."""
    voice: bool = False
    """Answer as the first scope's owner, going by their profile."""

    def for_context(self) -> ContextRequest:
        shared = {name: value for name, value in self if name != "voice"}
        return ContextRequest.model_construct(**shared, format="json", include_profile=self.voice)


class Answer(Output):
    answer: str
    citations: list[UUID]
    """The memories that it rests on. The model was shown each of them."""
    abstained: Abstention | Literal["unsupported"] | None
    """Recall's reason, or `unsupported` if the model gave no answer or cited nothing it saw."""
    unsupported: list[str] = Field(default_factory=list)
    """Names and numbers in the answer that are not in the question or the cited memories."""
    recall_id: UUID
    model: str | None = None
    """Null when none was called."""


class Cited(Reply):
    answer: Text
    citations: Annotated[list[int], Field(json_schema_extra={"maxItems": 8})]


def prompt(request: AskRequest, context: Context, zone: tzinfo) -> Prompt[Cited]:
    data = {"memories": json.loads(context.text), "question": request.query}
    data |= {"today": str(day_in(zone, request.now))} if request.now else {}
    return Prompt(_TASK + _IN_VOICE * request.voice, data, Cited)


def cited_ids(reply: Cited, context: Context) -> list[UUID]:
    places = referred_to(reply.citations, len(context.memory_ids)) if reply.answer.strip() else []
    return [context.memory_ids[place] for place in places]


def unsupported(reply: Cited, query: str, cited: Sequence[Memory], zone: tzinfo) -> list[str]:
    return invented(reply.answer, [query, *sources_of(cited), *dates_of(cited, zone)])
