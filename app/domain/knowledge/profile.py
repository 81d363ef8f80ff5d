"""A profile of a scope's owner, made of their own sentences. It is a summary, and no more."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from app.domain.fields import Output
from app.domain.knowledge.patterns import Theme, group_by_subject, themes
from app.domain.memories import importance
from app.domain.memories.detail import Cited, text_at
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.strength import Trace
from app.domain.text.sentences import sentences
from app.domain.text.token_counts import clip
from app.domain.text.topics import topic_words

Owner = Literal["user", "agent"]
TraitKind = Literal["dislikes", "likes", "habit", "identity"]

_MOST = 10
_SNAPSHOTS = 4
_CHARACTERS_READ = 1000
_ADVERBS = r"(?: (?:really|also|just|still|absolutely|do))*"
_TRAITS: dict[TraitKind, str] = {
    "dislikes": r" (?:hates?|dislikes?|avoids?|can't stand|(?:do|does)(?:n't| not) (?:like"
    r"|enjoy))\b",
    "likes": r" (?:likes?|loves?|enjoys?|prefers?)\b(?! (?:it|that|this|how|you|your|the way)\b)",
    "habit": r" (?:always|never|usually|often|rarely|tends? to)\b",
    "identity": r"(?:'m| am| is) (?:an? (?!bit|little|lot)|from |allergic|vegan|vegetarian"
    r"|married|\d)"
    r"| (?:works? (?:as|at|for)|lives? in|speaks?|stud(?:y|ies))\b",
}
_MILESTONE = re.compile(
    r"\b(?:graduated|married|engaged|moved|born|promoted|hired|retired|adopted|launched|founded|won"
    r"|started|joined|quit|bought|finished|published|diagnosed|divorced|passed away|shipped"
    r"|released)\b"
)
_OF_OTHERS = re.compile(
    r"^(?:he|she|they|his|her|their|you|your)\b|^(?:my|our) (?:\w+ )?(?:wife|husband|partner"
    r"|mother|mum|mom"
    r"|father|dad|sister|brother|son|daughter|friend|boss|manager|colleague|neighbou?r|kids?"
    r"|parents)\b"
)
_NEGATED = re.compile(r"\b(?:not|never|if|almost)\b|n['’]t\b")
_NAME_FIRST = re.compile(r"[A-Z][a-z]+ (?:is|was|has|had|[a-z]+(?:s|ed))\b")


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

    @property
    def pattern(self) -> str:
        names = ["i", f"(?:the )?{'user' if self.owner == 'user' else '(?:agent|assistant)'}"]
        names += [re.escape(self.speaker.lower())] if self.speaker else []
        return rf"\b(?:{'|'.join(names)})"


def draw(memories: Sequence[Memory], subject: Subject) -> Profile:
    """`memories` are in order of time."""
    own = [memory for memory in memories if subject.owns(memory)]
    said = [(m, s) for m in own for s in sentences(m.content[:_CHARACTERS_READ]) if not asks(s)]
    of_self = re.compile(rf"{subject.pattern}\b|\b(?:my|me|we|our)\b")
    about_others = [(m, s) for m, s in said if _is_of_others(s, subject)]
    about_self = [
        (m, s) for m, s in said if of_self.search(s.lower()) and not _is_of_others(s, subject)
    ]
    by_importance = sorted(about_self, key=lambda pair: (-pair[0].importance, -pair[0].seq))

    found = themes(group_by_subject(own), fewest=2)[:_MOST]
    traits = list({t.text: t for t in _traits(by_importance, subject)}.values())[: 2 * _MOST]
    milestones = [
        Milestone(text=clip(sentence, 200), memory_id=memory.id, at=memory.occurred_at)
        for memory, sentence in by_importance
        if _MILESTONE.search(sentence.lower()) and not _NEGATED.search(sentence.lower())
    ]
    return Profile(
        memories=len(own),
        narrative=_narrative(own, found, traits, milestones),
        themes=found,
        traits=traits,
        milestones=sorted(milestones[:_MOST], key=lambda milestone: milestone.at),
        mattered_most=_mattered_most([memory for memory in own if not asks(memory.content)]),
        snapshots=list(_snapshots(own)),
        boundary=_boundary([s for _, s in about_self], [s for _, s in about_others]),
    )


def _is_of_others(sentence: str, subject: Subject) -> bool:
    lower = sentence.lower()
    is_named = _NAME_FIRST.match(sentence) and not re.match(
        rf"(?:{subject.pattern}|we|it|that|this|the|my|our|there)\b", lower
    )
    return bool(is_named or _OF_OTHERS.match(lower))


def _traits(said: Sequence[tuple[Memory, str]], subject: Subject) -> Iterator[Trait]:
    cues = {
        kind: re.compile(f"{subject.pattern}{_ADVERBS}(?:{cue})") for kind, cue in _TRAITS.items()
    }
    for memory, sentence in said:
        lower = sentence.lower().replace("’", "'")
        otherwise: TraitKind | None = "likes" if "my favo" in lower else None
        if kind := next((kind for kind, cue in cues.items() if cue.search(lower)), otherwise):
            yield Trait(text=clip(sentence, 200), memory_id=memory.id, kind=kind)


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
        Moment(
            text=text_at(m, "abstract"), memory_id=m.id, significance=significance(parts), why=parts
        )
        for m, parts in ranked[:_MOST]
    ]


def _snapshots(memories: Sequence[Memory]) -> Iterator[Snapshot]:
    """Up to four, each of about as many days on which anything happened."""
    days = sorted({memory.occurred_at.date() for memory in memories})
    count, before = min(len(days), _SNAPSHOTS), None
    period_of = {day: n * count // len(days) for n, day in enumerate(days)}
    for period in range(count):
        own = [memory for memory in memories if period_of[memory.occurred_at.date()] == period]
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


def _narrative(
    memories: Sequence[Memory],
    themes: Sequence[Theme],
    traits: Sequence[Trait],
    milestones: Sequence[Milestone],
) -> str:
    if not memories:
        return "Nothing is remembered yet."
    first, last = memories[0].occurred_at.date(), memories[-1].occurred_at.date()
    span = f"on {first}" if first == last else f"from {first} to {last}"
    parts = [f"{len(memories)} {'memory' if len(memories) == 1 else 'memories'}, {span}."]
    if themes:
        parts.append(f"Recurring themes: {', '.join(theme.theme for theme in themes[:5])}.")
    if traits:
        parts.append("As recorded: " + " ".join(f"“{trait.text}”" for trait in traits[:3]))
    if milestones:
        latest = max(milestones, key=lambda milestone: milestone.at)
        parts.append(f"Latest milestone, {latest.at.date()}: “{latest.text}”")
    return " ".join(parts)
