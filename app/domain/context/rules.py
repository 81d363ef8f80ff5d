"""Procedures: rules of behaviour for a system prompt."""

from collections.abc import Iterable

from app.domain.memories.filters import Condition, Filter, Group
from app.domain.memory import Memory
from app.domain.strength import Trace

MOST_RULES = 500
_VOTES_SHARE = 0.2


def rules_filter(
    domain: str | None = None, min_importance: float = 0, include_drafts: bool = False
) -> Filter:
    """Only an admin verifies, so without drafts no mere writer has a say in the prompt.

    A rule without a domain applies in all of them.
    """
    tests: list[Filter] = [
        Condition("type", (), "eq", "procedure"),
        Condition("importance", (), "gte", min_importance),
    ]
    if not include_drafts:
        tests.append(Condition("status", (), "eq", "verified"))
    if domain:
        general = Condition("domain", (), "exists", False)
        tests.append(Group("or", (Condition("domain", (), "eq", domain), general)))
    return Group("and", tuple(tests))


def by_priority(rules: Iterable[Memory]) -> list[Memory]:
    """Verified ones first; then by importance, which votes move a little."""

    def priority(rule: Memory) -> tuple[bool, float]:
        return rule.status == "verified", rule.importance + _VOTES_SHARE * Trace.of(rule).approval

    return sorted(sorted(rules, key=lambda rule: rule.seq), key=priority, reverse=True)
