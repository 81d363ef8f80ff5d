"""What came of a session, picked from its own sentences by cue words and labels."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from app.domain.fields import Output
from app.domain.memories.detail import Cited, text_at
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.text.sentences import sentences
from app.domain.text.token_counts import clip

Heading = Literal["decisions", "next_steps", "learned", "completed", "investigated"]

_MOST_ITEMS = 8
_ITEM_CHARACTERS = 300
_CHARACTERS_READ = 4000

# A sentence goes under the first heading that it fits.
_CUES: dict[Heading, str] = {
    "decisions": r"\b(?:decided|decision(?: is|:)|agreed (?:to|on|that)|settled on|(?:we|i) chose"
    r"|(?:go|going|went|stick) with|let's (?:use|keep|switch|adopt|drop)|opted|from now on"
    r"|we(?:'ll| will) (?:use|keep|switch|adopt))\b",
    "next_steps": r"\b(?:next steps?|todo|to-do|follow[- ]up|still (?:needs?|have|has) to"
    r"|remains? to"
    r"|(?:i|we|you)(?: still)? (?:need to|should|plan to)|next time|tomorrow)\b|^next\b",
    "learned": r"\b(?:turns? out|turned out|root cause|the (?:cause|problem|issue|bug"
    r"|reason) (?:is|was)"
    r"|caused by|learn(?:ed|t)|discovered|reali[sz]ed|found|noticed|because)\b",
    "completed": r"\b(?:fixed|implemented|added|created|updated|removed|renamed|refactored|wrote"
    r"|merged"
    r"|deployed|shipped|finished|completed|resolved|migrated|booked|sent"
    r"|tests? (?:now )?pass(?:es)?)\b",
    "investigated": r"\b(?:investigat\w+|look(?:ed|ing)? (?:at|into|through)|check(?:ed|ing)"
    r"|let me (?:check|read)"
    r"|search(?:ed|ing)|examin\w+|inspect\w+|review(?:ed|ing)|explor\w+|trac(?:ed|ing)|tried)\b"
    r"|^called ",
}
_PATTERNS = {heading: re.compile(cue) for heading, cue in _CUES.items()}
_NOT_SO = re.compile(r"\b(?:not|never|if|maybe|might|whether|yet to)\b|n't\b")
_BY_LABEL: dict[str | None, Heading] = {
    **dict.fromkeys(("bugfix", "feature", "refactor", "change"), "completed"),
    **dict.fromkeys(("fact", "research", "architecture", "preference"), "learned"),
    "discovery": "investigated",
    "decision": "decisions",
    "task": "next_steps",
}


class SessionSummary(Output):
    session_id: str
    request: Cited | None
    """The first thing of substance that the user said."""
    investigated: list[Cited]
    learned: list[Cited]
    completed: list[Cited]
    next_steps: list[Cited]
    decisions: list[Cited]
    episodes: list[Cited]
    """The session as a language model has retold it so far, if the service has one."""

    def items(self) -> Iterator[Cited]:
        yield from filter(None, [self.request])
        yield from (item for heading in get_args(Heading) for item in getattr(self, heading))


def summarise(
    session_id: str, memories: Sequence[Memory], episodes: Sequence[Memory] = ()
) -> SessionSummary:
    """`memories` are in order. Each heading keeps its latest eight items."""
    said = [memory for memory in memories if not memory.small_talk]
    opening = request_in(said)
    found: dict[Heading, dict[tuple[str | None, str], Cited]] = {h: {} for h in get_args(Heading)}
    for memory in said:
        for heading, text in _points(memory):
            if memory is not opening or heading == "decisions":
                found[heading][memory.subject, text] = Cited.of(
                    memory, clip(text, _ITEM_CHARACTERS)
                )
    return SessionSummary(
        session_id=session_id,
        episodes=[Cited.of(episode, episode.content) for episode in episodes],
        request=Cited.of(opening, text_at(opening, "abstract")) if opening else None,
        **{heading: list(own.values())[-_MOST_ITEMS:] for heading, own in found.items()},
    )


def request_in(memories: Sequence[Memory]) -> Memory | None:
    turns = (memory for memory in memories if memory.is_turn and not memory.small_talk)
    return next((turn for turn in turns if turn.role in (None, "user", "human")), None)


def decisions_in(turn: Memory) -> list[str]:
    """In full, since they are to outlive the turn."""
    if "decision" in (turn.type, turn.observation_type):
        return [turn.content]
    if turn.role in ("tool", "system"):
        return []
    # One that ends in a colon introduces the rest.
    return [
        turn.content[turn.content.index(sentence) :] if sentence.endswith(":") else sentence
        for sentence in sentences(turn.content)
        if _heading(sentence) == "decisions"
    ]


def _points(memory: Memory) -> Iterator[tuple[Heading, str]]:
    if heading := _BY_LABEL.get(memory.observation_type) or _BY_LABEL.get(memory.type):
        yield heading, text_at(memory, "abstract")
    elif memory.role not in ("tool", "system", "developer"):
        for sentence in sentences(memory.content[:_CHARACTERS_READ]):
            if heading := _heading(sentence):
                yield heading, sentence


def _heading(sentence: str) -> Heading | None:
    lower = sentence.lower().replace("’", "'")
    for heading, pattern in _PATTERNS.items():
        if cue := pattern.search(lower):
            is_open = heading in ("decisions", "completed") and _NOT_SO.search(
                lower, 0, cue.start()
            )
            return None if is_open or asks(sentence) else heading
    return None
