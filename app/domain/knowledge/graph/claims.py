"""What one memory puts into the graph: what was extracted from it, and what its writer gave."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.draft import UNKNOWN_KIND, Draft, NewEntity, NewRelation
from app.domain.knowledge.entities import extract as found
from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.entities.relations import SYMMETRIC
from app.domain.text.hashing import hash64


class Mention(NamedTuple):
    entity: int
    name: str
    kind: str
    alias_of: int | None = None


class Relation(NamedTuple):
    subject: int
    type: str
    object: int


class Claims(NamedTuple):
    mentions: list[Mention]
    relations: list[Relation]


NO_CLAIMS = Claims([], [])


def entity_hash(name: str) -> int:
    return hash64(entity_key(name))


def claims(
    content: str,
    speaker: str | None,
    entities: Sequence[NewEntity] = (),
    relations: Sequence[NewRelation] = (),
) -> Claims:
    extracted = found.extract(content, speaker)
    mentions: dict[int, Mention] = {}
    named: list[NewEntity | found.Mention] = [*entities, *extracted.entities]
    related: list[NewRelation | found.Triple] = [*relations, *extracted.relations]
    for entity in named:
        own = entity_hash(entity.name)
        mentions.setdefault(own, Mention(own, entity.name, entity.kind))
        for alias in entity.aliases:
            mentions.setdefault(hash := entity_hash(alias), Mention(hash, alias, entity.kind, own))
    edges: dict[Relation, None] = {}
    for relation in related:
        ends = [entity_hash(name) for name in (relation.subject, relation.object)]
        for hash, name in zip(ends, (relation.subject, relation.object), strict=True):
            mentions.setdefault(hash, Mention(hash, name, UNKNOWN_KIND))
        subject, object = sorted(ends) if relation.type in SYMMETRIC else ends
        edges[Relation(subject, relation.type, object)] = None
    return Claims(list(mentions.values()), list(edges))


def given_in(draft: Draft) -> Claims:
    """The end of a given relation has the kind that the content gives it."""
    parts = draft.entities or (), draft.relations or ()
    if not any(parts):
        return NO_CLAIMS
    own = claims("", None, *parts)
    named = {mention.entity for mention in own.mentions}
    whole = claims(draft.content, draft.speaker, *parts)
    return Claims([mention for mention in whole.mentions if mention.entity in named], own.relations)


def given_in_export(draft: Draft, extracted: Claims) -> Claims:
    """An export lists both kinds together."""
    listed = claims("", None, draft.entities or (), draft.relations or ())
    return Claims(
        [mention for mention in listed.mentions if mention not in extracted.mentions],
        [relation for relation in listed.relations if relation not in extracted.relations],
    )
