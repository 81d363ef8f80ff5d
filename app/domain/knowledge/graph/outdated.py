"""Which of a memory's relations lie only in its outdated statements."""

import re
from collections.abc import Iterable

from app.domain.index.statements import Mark
from app.domain.knowledge.graph.claims import Claims, Relation, entity_hash
from app.domain.memory import Memory
from app.domain.text.speakers import USER
from app.domain.text.terms import fold

_KINSHIP = ("parent_of", "sibling_of")


def outdated_relations(memory: Memory, claims: Claims, marks: Iterable[Mark]) -> set[Relation]:
    """Those of which the outdated spans name more ends than the rest does, the speaker aside.

    So if "Lena lives in Paris" is outdated, a later clause's "works at Stripe" still holds. So
    does a kinship that only says who is meant, as in "My sister Ida works at Norvik".
    """
    past, rest = "", memory.content
    for start, stop in ((mark.start, mark.stop) for mark in marks if mark.state == "outdated"):
        past += f"{memory.content[start:stop]}\n"
        rest = rest[:start] + "\n" * (stop - start) + rest[stop:]
    speaker = entity_hash(memory.speaker or USER)
    in_past, in_rest = (_named(fold(text), claims) - {speaker} for text in (past, rest))
    found = {
        relation
        for relation in claims.relations
        if len((ends := {relation.subject, relation.object}) & in_past) > len(ends & in_rest)
    }
    return {relation for relation in found if relation.type not in _KINSHIP} or found


def _named(folded: str, claims: Claims) -> set[int]:
    return {
        entity
        for mention in claims.mentions
        if re.search(rf"(?<!\w){re.escape(fold(mention.name))}(?!\w)", folded)
        for entity in (mention.entity, mention.alias_of or mention.entity)
    }
