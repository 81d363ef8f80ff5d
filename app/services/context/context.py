"""Recall, pinned memories, rules and a profile, as text for a prompt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from uuid import UUID

from app.domain.context.choosing import Chooser, sides_needed
from app.domain.context.formats import RECALLED
from app.domain.context.packing import Packer
from app.domain.context.request import (
    PINNED,
    PROFILE,
    RULES,
    SECTIONS,
    Context,
    ContextRequest,
)
from app.domain.context.rules import rules_filter
from app.domain.index.statements import MAY_OUTDATE
from app.domain.knowledge.profile import Subject, draw
from app.domain.knowledge.statements.relevance import Needed
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.recall.finishing import Found
from app.domain.strength import Trace
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts
from app.repository.memories import memories, timeline
from app.services.call import Call
from app.services.context.rules import read_rules
from app.services.knowledge.needed import find_needed
from app.services.knowledge.profile import read_current, read_sample
from app.services.recall.find import find
from app.services.recall.recall import record
from app.services.recall.scope_reader import ScopeReader, reading

_MOST_STATEMENTS = 32
_MOST_PINNED = 200
_LATEST_CONSIDERED = 200


def build_context(call: Call, request: ContextRequest) -> Context:
    models, is_asked = call.runtime.models, bool(request.query or request.cue_weights)
    with reading(call, request) as reader:
        is_idle = request.abstain and not request.cue_weights and _is_small_talk(reader)
        found = Found(abstained="low_alignment" if is_idle else None)
        if is_asked and not is_idle:
            found = find(reader, request.depth, within=request.within, marks=False)
        read = {ranked.row: memory for ranked, memory in found.results}
        neighbours = reader.read_beside(sides_needed(found), read) if found.results else {}
        needed = Needed()
        if request.query and not (request.single_answer or is_idle):
            needed = find_needed(reader, min(request.depth, _MOST_STATEMENTS), read)
        tx, asked, selection = reader.tx, reader.scopes, reader.selection
        pinned = [m for s in asked for m in timeline.pinned(tx, s.id, _MOST_PINNED, selection)]
        rules = read_rules(tx, asked, rules_filter()) if request.include_rules else []
        is_owners = request.include_profile and asked and asked[0].name == request.scopes[0]
        sample = read_sample(tx, asked[0], selection) if is_owners else []
        current = read_current(tx, asked[0], selection) if is_owners else []
        latest = [
            m
            for s in ([] if is_asked else asked)
            for m in timeline.latest(tx, s.id, _LATEST_CONSIDERED, selection)
        ]
        reader.read_marks(read, MAY_OUTDATE, [*pinned, *latest])
        rivals = {} if selection.looks_back else _rivals(tx, asked, [*pinned, *rules, *latest])

    budget, counter = request.token_budget, models.tokenizers.counter()
    packer = Packer(
        SECTIONS,
        request.format,
        budget,
        counter,
        zone=reader.zone,
        marks=reader.marks,
        passage_of=partial(reader.passage_of, whole_up_to=0),
    )
    for memory in pinned:
        packer.offer(
            PINNED,
            memory,
            request.text_of(memory),
            rivals=rivals.get(memory.id, ()),
            may_shorten=True,
        )
    # Half a rule could say the opposite of the whole, so none is shortened.
    for rule in rules:
        packer.offer(RULES, rule, rivals=rivals.get(rule.id, ()))
    if sample:
        profile = draw(sample, current, Subject(), models.small_talk.substance)
        packer.offer_text(PROFILE, profile.narrative, keep_free=packer.left // 2)
    Chooser(packer, request, read).pack(found, neighbours, needed, models.weights)
    latest.sort(key=lambda memory: -memory.importance - Trace.of(memory).strength(reader.now))
    for memory in latest[: request.depth]:
        if not packer.is_repeat(memory):
            packer.offer(
                RECALLED, memory, request.text_of(memory), rivals=rivals.get(memory.id, ())
            )

    packed = packer.finish()
    shown = [packer.included[id] for id in packed.memory_ids]
    abstained = None if needed.serves_a_task(packed.memory_ids) else found.abstained
    return Context(
        **dict(packed),
        recall_id=record(reader, shown, abstained),
        abstained=abstained,
        degraded=reader.degraded,
    )


def _is_small_talk(reader: ScopeReader) -> bool:
    """A "yes" to a question is none."""
    small_talk, text = reader.runtime.models.small_talk, reader.text
    is_answer = any(map(asks, reader.before[-1:])) and small_talk.could_answer(text)
    return bool(text) and small_talk.substance(text) < 0.5 and not is_answer


def _rivals(
    tx: Transaction, asked: Sequence[Scope], shown: Sequence[Memory]
) -> Mapping[UUID, list[UUID]]:
    rivals = defaultdict(list)
    for scope in asked:
        seqs = [
            memory.seq for memory in shown if memory.scope_id == scope.id and not memory.is_turn
        ]
        if pairs := seqs and conflicts.open_pairs(tx, scope.id, seqs):
            involved = list({seq for pair in pairs for seq in pair})
            ids = {m.seq: m.id for m in memories.by_seqs(tx, scope.id, involved, current=False)}
            for a, b in (pair for pair in pairs if ids.keys() >= set(pair)):
                rivals[ids[a]].append(ids[b])
                rivals[ids[b]].append(ids[a])
    return rivals
