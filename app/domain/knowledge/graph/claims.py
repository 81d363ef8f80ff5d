"""What one memory puts into the graph: what was extracted from it, and what its writer gave."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from app.domain.entities import extract as found
from app.domain.entities.names import entity_key
from app.domain.entities.relations import SYMMETRIC
from app.domain.fields import Input, Name
from app.domain.text.hashing import hash64

_UNKNOWN_KIND = "thing"


class NewEntity(Input):
    name: Name
    kind: Name = _UNKNOWN_KIND
    aliases: Annotated[list[Name], Field(max_length=16)] = Field(default_factory=list)


class NewRelation(Input):
    subject: Name
    type: Name
    """Such as `works_at`."""
    object: Name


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


def entity_hash(name: str) -> int:
    return hash64(entity_key(name))


def claims(
    content: str,
    speaker: str | None,
    entities: Sequence[NewEntity],
    relations: Sequence[NewRelation],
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
            mentions.setdefault(hash, Mention(hash, name, _UNKNOWN_KIND))
        subject, object = sorted(ends) if relation.type in SYMMETRIC else ends
        edges[Relation(subject, relation.type, object)] = None
    return Claims(list(mentions.values()), list(edges))
