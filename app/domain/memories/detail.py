"""A memory at three lengths. What its writer did not give is extracted from its content."""

from collections import Counter
from datetime import datetime, tzinfo
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import Field

from app.domain.fields import Output
from app.domain.memories.view import MemoryView, view
from app.domain.memory import Memory, MemoryType
from app.domain.text.sentences import sentences
from app.domain.text.terms import terms
from app.domain.text.token_counts import Counter as TokenCounter
from app.domain.text.token_counts import clip

Detail = Literal["abstract", "overview", "full"]

_CHARACTERS = {"abstract": 200, "overview": 800}
_CHARACTERS_READ = 16_000
_SUBJECT_CHARACTERS = 40
_INDEX_TOKENS = 76
"""With its share of the answer around it, an entry stays within 80."""


class Cited(Output):
    """A few words from a memory."""

    text: str
    memory_id: UUID
    subject: str | None = Field(default=None, exclude_if=lambda subject: subject is None)
    """Whom or what the memory is about, if its writer said. Otherwise it is left out."""

    @classmethod
    def of(cls, memory: Memory, text: str, **more: Any) -> Self:
        return cls(text=text, memory_id=memory.id, subject=memory.subject, **more)


class IndexEntry(Output):
    id: UUID
    date: str
    type: MemoryType
    text: str


def text_at(memory: Memory, detail: Detail) -> str:
    if detail == "full":
        return memory.content
    return getattr(memory, detail) or extract(memory.content, _CHARACTERS[detail])


def view_at(memory: Memory, now: datetime, detail: Detail) -> MemoryView:
    """Below `full`, the shorter text stands in for `content`, and the longer views are left out."""
    if detail != "full":
        text = text_at(memory, detail)
        shorter: dict[str, object] = {
            "content": text,
            "overview": None,
            "facts": [],
            "payload": None,
            detail: text,
        }
        memory = memory.model_copy(update=shorter)
    return view(memory, now)


def index_entry(memory: Memory, counter: TokenCounter, zone: tzinfo | None = None) -> IndexEntry:
    """At most 80 tokens as JSON, of which the id takes about a third."""
    bare = IndexEntry(id=memory.id, date=str(memory.day(zone=zone)), type=memory.type, text="")
    parts = filter(None, (memory.title or memory.speaker, text_at(memory, "abstract")))
    about = f"(about {clip(memory.subject, _SUBJECT_CHARACTERS)}) " if memory.subject else ""
    text = " ".join((about + ": ".join(parts)).split())

    def cost(text: str) -> int:
        return counter.count(bare.model_copy(update={"text": text}).model_dump_json() + ",")

    # Counted in bytes, the bare entry alone is over the limit.
    budget = max(_INDEX_TOKENS, cost("") * 5 // 3 * (cost("") > _INDEX_TOKENS))
    return bare.model_copy(update={"text": TokenCounter("", cost).shorten(text, budget)})


def extract(text: str, characters: int) -> str:
    """The sentences that are most typical of a text, in order. The first has a head start."""
    if len(text) <= characters:
        return text
    parts = list(dict.fromkeys(sentences(text[:_CHARACTERS_READ]))) or [text.strip()]
    own = [{term.text for term in terms(part)} for part in parts]
    frequency = Counter(term for present in own for term in present)

    def typicality(n: int) -> float:
        shared = sum(frequency[term] for term in own[n])
        return float(shared / (1 + len(own[n])) ** 0.5 * (3 if n == 0 else 1))

    best, *others = sorted(range(len(parts)), key=typicality, reverse=True)
    chosen, left = [best], characters - len(parts[best])
    for n in others:
        if len(parts[n]) < left:
            chosen.append(n)
            left -= len(parts[n]) + 1
    return clip(" ".join(parts[n] for n in sorted(chosen)), characters)
