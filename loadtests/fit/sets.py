"""The sets that the weights are fitted on, and how much each counts."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from pydantic import BaseModel

from app.domain.text.terms import terms
from loadtests.conversations import Conversation, Question, read_conversations

OWN_DATA = Path(__file__).parents[1] / "data"
FOLDS = 5

_SUBJECT = re.compile(r"\b(Priya|Marcus|([Tt]he )?[Uu]ser)\b")


@dataclass(frozen=True)
class LabelledSet:
    """Scope n is in fold n modulo `FOLDS`. Mixed scopes share a fold with each of their parts."""

    name: str
    scopes: Sequence[Conversation]
    with_vectors: float | None
    """Its weight in the fit. 0 is scored but not fitted on, and None is not run."""
    keywords_only: float | None


class _Unmentioned(BaseModel):
    question: str
    words: list[str]
    """If a scope has any of these, it does mention the subject."""


def relevance_sets(public: Path) -> list[LabelledSet]:
    chats, facts, projects = _own("friends"), _own("facts"), _own("projects")
    personal = [(n, own) for n, own in enumerate(facts) if _is_about_someone(own)]
    speakers_facts = {n % FOLDS: _about_speaker(own, chats[n % FOLDS]) for n, own in personal}
    nothing = Conversation(id="", turns=[], questions=[])
    by_fold = [speakers_facts.get(fold, nothing) for fold in range(FOLDS)]
    return [
        LabelledSet("friends", chats, 0.5, 0.4),
        LabelledSet("LongMemEval", read_conversations(public / "longmemeval.jsonl.gz"), None, 0.25),
        LabelledSet("XQuAD", read_conversations(public / "xquad.jsonl.gz"), 0.15, 0.1),
        LabelledSet("own conversations", _own("conversations"), 0.2, 0.05),
        LabelledSet("projects", projects, 0.3, 0.1),
        LabelledSet("projects, asked chattily", list(map(_chatty, projects)), 0, 0),
        LabelledSet("RealMem", read_conversations(public / "projects.jsonl.gz"), 0, 0),
        LabelledSet("facts", facts, 0.3, 0.05),
        LabelledSet("facts in long texts", _buried(facts, projects), 0.15, 0.05),
        LabelledSet("turns with pastes", _buried(projects, projects), 0.1, 0.05),
        LabelledSet(
            "facts among friends",
            [mixed(own, chats[n % FOLDS]) for n, own in enumerate(facts)],
            0.3,
            0.1,
        ),
        LabelledSet(
            "a speaker's facts among friends", list(map(mixed, by_fold, chats)), 0.15, 0.05
        ),
        LabelledSet(
            "friends among facts",
            [mixed(chat, facts[n + FOLDS], by_fold[n % FOLDS]) for n, chat in enumerate(chats)],
            0.4,
            0.1,
        ),
    ]


def abstention_sets(public: Path) -> list[LabelledSet]:
    """In these, a question with no evidence has no answer."""
    chats, facts = _own("friends"), _own("facts")
    histories = read_conversations(public / "longmemeval.jsonl.gz")
    strangers = [_asked_of(chat, chats[(n + 1) % len(chats)]) for n, chat in enumerate(chats)]
    return [
        LabelledSet("friends, known speakers", list(map(with_unmentioned, chats)), 1, 1),
        LabelledSet("friends, other people", strangers, 0.3, 0.3),
        *(
            LabelledSet(f"friends, {size} turns", list(_excerpts(chats, size)), 0.4, 0.4)
            for size in (3, 30, 150)
        ),
        LabelledSet("friends, all in one scope", list(_all_in_one(chats)), 0.6, 0.6),
        LabelledSet("LongMemEval", [with_unmentioned(h, 4) for h in histories], None, 0.3),
        LabelledSet("own conversations", _own("conversations"), 0.3, 0.3),
        LabelledSet("projects", [with_unmentioned(own, 4) for own in _own("projects")], 0.4, 0.4),
        LabelledSet("facts", facts, 1, 1),
        LabelledSet("facts, other subjects", _other_subjects(facts), 0.5, 0.5),
        LabelledSet("150 facts", [_with_next(facts, n, 3) for n in range(len(facts))], 0.5, 0.5),
        LabelledSet("500 facts", [_with_next(facts, n, 13) for n in range(len(facts))], 0.5, 0.5),
        LabelledSet("three facts", list(_tiny(facts)), 0.5, 0.5),
        LabelledSet(
            "XQuAD, half", list(map(_half, read_conversations(public / "xquad.jsonl.gz"))), 0.3, 0.3
        ),
        LabelledSet(
            "facts among friends",
            [mixed(own, chats[n % FOLDS]) for n, own in enumerate(facts)],
            0.3,
            0.3,
        ),
    ]


def mixed(asked: Conversation, *others: Conversation) -> Conversation:
    turns = [turn for conversation in (asked, *others) for turn in conversation.turns]
    return asked.model_copy(update={"turns": turns})


def with_unmentioned(chat: Conversation, every: int = 1) -> Conversation:
    """With questions about the conversation's own speakers, on subjects that it never mentions."""
    said = {term.text for turn in chat.turns for term in terms(turn.text)}
    lines = (OWN_DATA / "unmentioned.jsonl").read_text().splitlines()
    questions = [
        Question(question=item.question.replace("{name}", name), evidence=[])
        for item in map(_Unmentioned.model_validate_json, lines)
        if not any({term.text for term in terms(word)} <= said for word in item.words)
        for name in sorted({turn.speaker or "the user" for turn in chat.turns})
    ]
    return chat.model_copy(update={"questions": [*chat.questions, *questions[::every]]})


def _own(name: str) -> list[Conversation]:
    return read_conversations(OWN_DATA / f"{name}.jsonl")


def _is_about_someone(facts: Conversation) -> bool:
    return sum(bool(_SUBJECT.search(turn.text)) for turn in facts.turns) > len(facts.turns) / 2


def _about_speaker(facts: Conversation, chat: Conversation) -> Conversation:
    """The hard way to mix: the name in a question no longer tells facts from turns."""
    return Conversation.model_validate_json(
        _SUBJECT.sub(chat.turns[0].speaker or "", facts.model_dump_json(exclude_none=True))
    )


def _buried(scopes: Sequence[Conversation], pastes: Sequence[Conversation]) -> list[Conversation]:
    """Every third memory stands between long replies from another project."""
    chance = random.Random(0)

    def buried(own: Conversation, other: Conversation) -> Conversation:
        replies, turns = [turn.text for turn in other.turns[1::2]], list(own.turns)
        for n in range(0, len(turns), 3):
            parts = chance.sample([turns[n].text, *chance.sample(replies, 2)], 3)
            turns[n] = turns[n].model_copy(update={"text": "\n\n".join(parts)})
        return own.model_copy(update={"turns": turns})

    return list(map(buried, scopes, islice(cycle(pastes), 1, None)))


def _chatty(chat: Conversation) -> Conversation:
    """Each question follows two bits of small talk, and still asks for one turn."""
    lines = map(json.loads, (OWN_DATA / "small_talk.jsonl").read_text().splitlines())
    fillers, chance = [line["text"] for line in lines if not line["keep"]], random.Random(chat.id)
    questions = [
        q.model_copy(update={"question": "\n".join([*chance.sample(fillers, 2), q.question])})
        for q in chat.questions
    ]
    return chat.model_copy(update={"questions": questions})


def _asked_of(chat: Conversation, other: Conversation) -> Conversation:
    own = {turn.speaker for turn in chat.turns}
    asked = [q for q in other.questions if not any(name and name in q.question for name in own)]
    unanswerable = [Question(question=q.question, evidence=[]) for q in asked[::2]]
    return chat.model_copy(update={"questions": [*chat.questions[::2], *unanswerable]})


def _excerpts(chats: Sequence[Conversation], size: int) -> Iterator[Conversation]:
    """Runs of turns that hold an answer, with the questions that they can and cannot answer."""
    chance, runs = random.Random(size), max(100 // size, 2)
    for chat in list(chats) * runs:
        single = [q for q in chat.questions if q.is_scored and len(q.evidence) == 1]
        first = max(chance.choice(single).evidence[0] - size // 2, 0)
        questions = [
            q.model_copy(update={"evidence": [q.evidence[0] - first]})
            for q in single
            if first <= q.evidence[0] < first + size
        ]
        excerpt = Conversation(id=chat.id, turns=chat.turns[first : first + size], questions=[])
        unmentioned = with_unmentioned(excerpt).questions
        questions += chance.sample(unmentioned, min(2 * len(questions), len(unmentioned)))
        yield excerpt.model_copy(update={"questions": questions})


def _all_in_one(chats: Sequence[Conversation]) -> Iterator[Conversation]:
    apart = [
        c.model_copy(
            update={
                "turns": [t.model_copy(update={"session": f"{c.id} {t.session}"}) for t in c.turns]
            }
        )
        for c in chats
    ]
    for chat in apart:
        whole = with_unmentioned(mixed(chat, *(other for other in apart if other is not chat)), 5)
        yield whole.model_copy(update={"questions": whole.questions[::2]})


def _with_next(facts: Sequence[Conversation], n: int, count: int) -> Conversation:
    """One set's questions over several sets' facts. Its own unanswerable ones may not stay so."""
    own = facts[n].model_copy(update={"questions": [q for q in facts[n].questions if q.evidence]})
    return with_unmentioned(mixed(own, *[*facts, *facts][n + 1 : n + 1 + count]), 2)


def _other_subjects(facts: Sequence[Conversation]) -> list[Conversation]:
    """A person's scope is asked about software, and the others about a person."""
    people = [own for own in facts if own.id.startswith("personal")]
    software = [own for own in facts if own.id.startswith("software")]
    others = cycle(software), cycle(people)
    return [_asked_of(own, next(others[own not in people])) for own in facts]


def _tiny(facts: Sequence[Conversation]) -> Iterator[Conversation]:
    chance = random.Random(0)
    for n in range(min(len(own.questions) for own in facts)):
        for own in facts[: len(facts) // FOLDS * FOLDS]:
            question = own.questions[-n - 1]
            rest = [at for at in range(len(own.turns)) if at not in question.evidence]
            kept = [*question.evidence[:3], *chance.sample(rest, 3)][:3]
            asked = question.model_copy(
                update={"evidence": list(range(len(question.evidence[:3])))}
            )
            yield Conversation(id=own.id, turns=[own.turns[at] for at in kept], questions=[asked])


def _half(paragraphs: Conversation) -> Conversation:
    kept = len(paragraphs.turns) // 2
    questions = [
        q.model_copy(update={"evidence": [at for at in q.evidence if at < kept]})
        for q in paragraphs.questions
    ]
    return Conversation(id=paragraphs.id, turns=paragraphs.turns[:kept], questions=questions)
