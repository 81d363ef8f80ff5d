"""A profile of a scope's owner, made of their current statements."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from app.domain.fields import Output
from app.domain.index.statements import TOPICS, has, kind_of, topics_of
from app.domain.knowledge.conflicts.grammar import is_past
from app.domain.knowledge.patterns import Theme, group_by_subject, themes
from app.domain.knowledge.statements.statement import OWNER, Said, Statement
from app.domain.memories import importance
from app.domain.memories.detail import Cited, text_at
from app.domain.memories.gate import Scorer
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.strength import Trace
from app.domain.text.token_counts import clip
from app.domain.text.topics import topic_words

Owner = Literal["user", "agent"]
TraitKind = Literal["dislikes", "likes", "habit", "identity"]

_MOST = 10
_SNAPSHOTS = 4
_CERTAIN = 235
_UNSPELT = {f"{word}t" for word in ("don", "didn", "doesn", "can", "won", "isn", "wasn", "aren")}
_LIFE = {
    "location",
    "dwelling",
    "partner",
    "children",
    "pets",
    "job",
    "study",
    "condition",
    "project",
}
"""A change in one of these is a milestone."""


class Trait(Cited):
    kind: TraitKind


class Milestone(Cited):
    at: datetime


class Moment(Cited):
    significance: float
    why: dict[str, float]
    """`importance`, `familiarity`, `emotion` and `novelty`, each from 0 to 1."""


class Snapshot(Output):
    """The memories since the snapshot before."""

    at: datetime
    memories: int
    themes: list[Theme]
    continuity: float | None
    """How far its subjects are those of the snapshot before, from 0 to 1."""


class Boundary(Output):
    about_self: int
    about_others: int
    strength: float | None
    """1 when the two kinds of sentence share no subject, and 0 when they cannot be told apart."""


class Profile(Output):
    memories: int
    """How many of the owner's were read."""
    narrative: str
    statements: list[Statement]
    """What holds now: constraints first, and then by topic."""
    themes: list[Theme]
    traits: list[Trait]
    milestones: list[Milestone]
    mattered_most: list[Moment]
    snapshots: list[Snapshot]
    boundary: Boundary


@dataclass(frozen=True)
class Subject:
    """Whose profile it is."""

    owner: Owner = "user"
    speaker: str | None = None

    def owns(self, memory: Memory) -> bool:
        if self.speaker and memory.speaker:
            return memory.speaker.casefold() == self.speaker.casefold()
        roles = ("assistant", "ai") if self.owner == "agent" else ("user", "human")
        return memory.role is None or memory.role.lower() in roles

    def is_about(self, said: Said) -> bool:
        names = (self.owner, "me", self.speaker or said.memory.speaker or "")
        is_named = (said.memory.subject or "me").casefold().removeprefix("the ") in map(
            str.casefold, names
        )
        return is_named and not has(said.record, "other")


def draw(
    memories: Sequence[Memory], current: Sequence[Said], subject: Subject, substance: Scorer
) -> Profile:
    """`memories` are in order of time."""
    own = [memory for memory in memories if subject.owns(memory)]
    said = [one for one in current if subject.owns(one.memory)]
    about_self = most_telling(one for one in said if subject.is_about(one))
    speakers = {one.memory.speaker for one in about_self}

    def quoted(one: Said) -> str:
        return f"{one.memory.speaker or OWNER}: " * (len(speakers) > 1) + f"“{clip(one.text, 200)}”"

    found = [t for t in themes(group_by_subject(own), fewest=2) if _says_something(t, substance)]
    traits = [one for one in about_self if _is_trait(one)]
    milestones = sorted(filter(_is_milestone, about_self), key=lambda one: one.memory.occurred_at)
    narrative = _span(own)
    if found:
        narrative += f" Recurring themes: {', '.join(theme.theme for theme in found[:5])}."
    if traits:
        narrative += f" As recorded: {' '.join(map(quoted, traits[:3]))}"
    for latest in milestones[-1:]:
        narrative += f" Latest milestone, {_day(latest.memory)}: {quoted(latest)}"
    return Profile(
        memories=len(own),
        narrative=narrative,
        statements=[one.view() for one in sorted(about_self[: 10 * _MOST], key=by_topic)],
        themes=found[:_MOST],
        traits=[
            Trait(text=clip(one.text, 200), memory_id=one.memory.id, kind=_trait_kind(one))
            for one in traits[: 2 * _MOST]
        ],
        milestones=[
            Milestone(text=clip(one.text, 200), memory_id=one.memory.id, at=one.memory.occurred_at)
            for one in milestones[-_MOST:]
        ],
        mattered_most=_mattered_most([memory for memory in own if not asks(memory.content)]),
        snapshots=list(_snapshots(own)),
        boundary=_boundary(
            [one.text for one in about_self],
            [one.text for one in said if not subject.is_about(one)],
        ),
    )


def most_telling(statements: Iterable[Said]) -> list[Said]:
    """The likeliest constraints first, and no text twice."""

    def worth(said: Said) -> float:
        return float((said.record["lasting"] / 255) ** 2 * (said.record["constraint"] / 255 + 0.05))

    distinct = {(said.memory.speaker, said.text): said for said in statements}
    return sorted(distinct.values(), key=worth, reverse=True)


def by_topic(said: Said) -> tuple[bool, int]:
    return kind_of(said.record) != "constraint", TOPICS.index(topics_of(said.record)[0])


def _says_something(theme: Theme, substance: Scorer) -> bool:
    return any(substance(word) > 0.5 and word not in _UNSPELT for word in theme.theme.split())


def _is_milestone(said: Said) -> bool:
    return kind_of(said.record) == "fact" and _is_event(said) and topics_of(said.record)[0] in _LIFE


def _is_event(said: Said) -> bool:
    who, verb, *_ = (*said.text.lower().split(maxsplit=2), "")
    return has(said.record, "change") or (who in ("i", "we") and is_past(verb))


def _is_trait(said: Said) -> bool:
    """A fact is the easiest to mistake for a passing event."""
    if (kind := kind_of(said.record)) == "fact":
        return bool(said.record["lasting"] >= _CERTAIN) and not _is_event(said)
    return kind != "plan"


def _trait_kind(said: Said) -> TraitKind:
    if kind_of(said.record) != "preference":
        return "identity"
    return (
        "habit"
        if has(said.record, "habit")
        else "dislikes"
        if has(said.record, "dislike")
        else "likes"
    )


def _mattered_most(memories: Sequence[Memory]) -> list[Moment]:
    def why(memory: Memory) -> dict[str, float]:
        worded = importance.signals(memory.content, 0).emotion
        return {
            "importance": memory.importance,
            "familiarity": round(Trace.of(memory).use, 3),
            "emotion": memory.emotion.intensity if memory.emotion else worded,
            "novelty": round(memory.novelty or 0, 3),
        }

    def significance(parts: dict[str, float]) -> float:
        return round((sum(parts.values()) + 2 * parts["importance"]) / 6, 3)

    ranked = sorted(((m, why(m)) for m in memories), key=lambda pair: -significance(pair[1]))
    return [
        Moment.of(m, text_at(m, "abstract"), significance=significance(parts), why=parts)
        for m, parts in ranked[:_MOST]
    ]


def _snapshots(memories: Sequence[Memory]) -> Iterator[Snapshot]:
    """Up to four, each of about as many days on which anything happened."""
    days = sorted(set(map(_day, memories)))
    count, before = min(len(days), _SNAPSHOTS), None
    period_of = {day: n * count // len(days) for n, day in enumerate(days)}
    for period in range(count):
        own = [memory for memory in memories if period_of[_day(memory)] == period]
        groups = group_by_subject(own)
        subjects = Counter({name: len(group) for name, group in groups.items()})
        yield Snapshot(
            at=own[-1].occurred_at,
            memories=len(own),
            themes=themes(groups, fewest=1)[:5],
            continuity=None if before is None else _cosine(before, subjects),
        )
        before = subjects


def _boundary(of_self: Sequence[str], of_others: Sequence[str]) -> Boundary:
    a, b = (Counter(stem for s in side for stem in topic_words(s)) for side in (of_self, of_others))
    strength = round(1 - _cosine(a, b), 3) if a and b else None
    return Boundary(about_self=len(of_self), about_others=len(of_others), strength=strength)


def _cosine(a: Counter[str], b: Counter[str]) -> float:
    norms = math.hypot(*a.values()) * math.hypot(*b.values())
    return round(sum(count * b[name] for name, count in a.items()) / norms, 3) if norms else 0


def _day(memory: Memory) -> date:
    return memory.day(memory.occurred_at)


def _span(memories: Sequence[Memory]) -> str:
    if not memories:
        return "Nothing is remembered yet."
    first, last = _day(memories[0]), _day(memories[-1])
    days = f"on {first}" if first == last else f"from {first} to {last}"
    return f"{len(memories)} {'memory' if len(memories) == 1 else 'memories'}, {days}."
