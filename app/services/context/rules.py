"""Procedures, as a list and as a block for a system prompt."""

from collections.abc import Sequence
from datetime import UTC, datetime

from app.domain.context.formats import Format
from app.domain.context.packing import Packed, Packer
from app.domain.context.request import RULES
from app.domain.context.rules import MOST_RULES, by_priority, rules_filter
from app.domain.memories.filters import Filter, Group
from app.domain.memories.view import MemoryView, view
from app.domain.memory import Memory
from app.domain.paging import Page
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.memories import timeline
from app.services.call import Call


def list_rules(call: Call, name: str, wanted: Filter) -> Page[MemoryView]:
    now = datetime.now(UTC)
    return Page(items=[view(rule, now) for rule in _rules(call, name, wanted)])


def render_rules(call: Call, name: str, wanted: Filter, format: Format, budget: int) -> Packed:
    rules = _rules(call, name, wanted)
    packer = Packer([RULES], format, budget, call.runtime.models.tokenizers.counter())
    for rule in rules:
        packer.offer(RULES, rule)
    return packer.finish()


def read_rules(tx: Transaction, asked: Sequence[Scope], wanted: Filter) -> list[Memory]:
    # Verified ones are read apart, so that no number of drafts can keep them from the list.
    found = {
        rule.id: rule
        for scope in asked
        for filter in (Group("and", (wanted, rules_filter())), wanted)
        for rule in timeline.most_important(tx, scope.id, "procedure", MOST_RULES, filter)
    }
    return by_priority(found.values())[:MOST_RULES]


def _rules(call: Call, name: str, wanted: Filter) -> list[Memory]:
    with call.reading(name) as (tx, scope):
        return read_rules(tx, [scope], wanted) if scope else []
