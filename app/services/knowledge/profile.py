"""A scope's owner in outline, and how well the scope knows its topics."""

from typing import get_args

from app.domain.context.formats import Format
from app.domain.context.packing import Packed
from app.domain.context.profile_prompt import Template, render_profile
from app.domain.knowledge.coverage import Assessment, assess
from app.domain.knowledge.patterns import group_by_subject
from app.domain.knowledge.profile import Profile, Subject, draw
from app.domain.memories.selection import Selection
from app.domain.memory import Memory, MemoryType
from app.domain.paging import Page
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.domain.text.hashing import hash64
from app.domain.text.terms import terms
from app.repository.database.transactions import Transaction
from app.repository.index import keywords
from app.repository.knowledge import conflicts
from app.repository.memories import memories, timeline
from app.repository.tenancy import scopes
from app.services.call import Call
from app.services.runtime import Runtime

_LATEST = 600
_IMPORTANT_OF_EACH_TYPE = 100
_MOST_ON_A_TOPIC = 500
_MOST_TOPICS = 30


def get_profile(call: Call, name: str, subject: Subject, selection: Selection) -> Profile:
    runtime, caller = call.runtime, call.caller
    return draw(_sample(runtime, caller, name, selection), subject)


def get_prompt(
    call: Call, name: str, subject: Subject, template: Template, format: Format, budget: int
) -> Packed:
    runtime, caller = call.runtime, call.caller
    sample = _sample(runtime, caller, name, Selection())
    cited, counter = {memory.id: memory for memory in sample}, runtime.models.tokenizers.counter()
    return render_profile(draw(sample, subject), cited, template, format, budget, counter)


def get_knowledge(call: Call, name: str, topic: str | None) -> Page[Assessment]:
    """Of one topic or, without one, of those that come up most."""
    runtime, caller = call.runtime, call.caller
    caller.require("read", name)
    with runtime.database.tenant(caller.tenant_id) as tx:
        if (scope := scopes.named(tx, name)) is None:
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


def _sample(runtime: Runtime, caller: Caller, name: str, selection: Selection) -> list[Memory]:
    caller.require("read", name)
    with runtime.database.tenant(caller.tenant_id) as tx:
        scope = scopes.named(tx, name)
        return read_sample(tx, scope, selection) if scope else []
