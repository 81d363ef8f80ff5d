"""A scope's owner in outline, and how well the scope knows its topics."""

from typing import get_args

from app.domain.context.formats import Format
from app.domain.context.packing import Packed
from app.domain.context.profile_prompt import render_profile
from app.domain.index.statements import has
from app.domain.knowledge.coverage import Assessment, assess
from app.domain.knowledge.patterns import group_by_subject
from app.domain.knowledge.profile import Profile, Subject, draw
from app.domain.knowledge.statements.statement import Said, Wanted
from app.domain.memories.selection import Selection
from app.domain.memory import Memory, MemoryType
from app.domain.paging import Page, Paging
from app.domain.tenancy.scope import Scope
from app.domain.text.hashing import hash64
from app.domain.text.terms import terms
from app.repository.database.transactions import Transaction
from app.repository.index import keywords
from app.repository.knowledge import conflicts, statements
from app.repository.memories import memories, timeline
from app.services.call import Call

_LATEST = 600
_IMPORTANT_OF_EACH_TYPE = 100
_MOST_ON_A_TOPIC = 500
_MOST_TOPICS = 30
_MOST_STATEMENTS = 300
_MOST_REPLIES = 100


def get_profile(call: Call, name: str, subject: Subject, selection: Selection) -> Profile:
    substance = call.runtime.models.small_talk.substance
    return draw(*_read(call, name, subject, selection), subject, substance)


def get_prompt(call: Call, name: str, subject: Subject, format: Format, budget: int) -> Packed:
    _, current = _read(call, name, subject, Selection())
    counter = call.runtime.models.tokenizers.counter()
    return render_profile(current, subject, format, budget, counter)


def get_knowledge(call: Call, name: str, topic: str | None) -> Page[Assessment]:
    """Of one topic or, without one, of those that come up most."""
    with call.reading(name) as (tx, scope):
        if scope is None:
            return Page(items=[assess(topic, [], ())] if topic else [])
        contested = conflicts.in_open_conflict(tx, scope.id)
        read = (
            on_topic(tx, scope, topic, _MOST_ON_A_TOPIC)
            if topic
            else read_sample(tx, scope, Selection())
        )
    groups = {topic: read} if topic else group_by_subject(read)
    largest = sorted(groups, key=lambda name: -len(groups[name]))[:_MOST_TOPICS]
    return Page(items=[assess(name, groups[name], contested) for name in largest])


def on_topic(tx: Transaction, scope: Scope, topic: str, limit: int) -> list[Memory]:
    """The latest that have all its words."""
    seqs = keywords.having_all(tx, scope.id, {hash64(term.text) for term in terms(topic)})
    return [
        m for m in memories.by_seqs(tx, scope.id, seqs[-limit:], current=True) if not m.is_summary
    ]


def read_sample(tx: Transaction, scope: Scope, selection: Selection) -> list[Memory]:
    """In order of time: the latest memories and, of a large scope, the most important too."""
    found = {memory.id: memory for memory in timeline.latest(tx, scope.id, _LATEST, selection)}
    if len(found) == _LATEST and not selection.looks_back:
        for type in get_args(MemoryType):
            best = timeline.most_important(
                tx, scope.id, type, _IMPORTANT_OF_EACH_TYPE, selection.filter
            )
            found |= {memory.id: memory for memory in best}
    read = (memory for memory in found.values() if memory.type != "procedure")
    return sorted(read, key=lambda memory: (memory.occurred_at, memory.seq))


def read_current(tx: Transaction, scope: Scope, selection: Selection) -> list[Said]:
    """The latest statements that hold, and constraints from further back."""
    paging = Paging.of(_MOST_STATEMENTS, None)
    return [
        said
        for wanted in (Wanted(), Wanted(kind="constraint"))
        for said in statements.listed(tx, scope.id, wanted, selection, paging)
    ]


def _read(
    call: Call, name: str, subject: Subject, selection: Selection
) -> tuple[list[Memory], list[Said]]:
    with call.reading(name) as (tx, scope):
        if scope is None:
            return [], []
        sample, current = read_sample(tx, scope, selection), read_current(tx, scope, selection)
    # The index leaves out what an assistant says.
    replies = [m for m in sample if subject.owner == "agent" and m.role and subject.owns(m)]
    return sample, current + [
        Said(reply, record)
        for reply in replies[-_MOST_REPLIES:]
        for record in call.runtime.models.heads.for_wording.by_wording(reply.content, is_turn=True)
        if has(record, "lasting")
    ]
