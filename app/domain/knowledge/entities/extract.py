"""The entities and relations of a text. It runs on every write, so all of it is bounded."""

from collections.abc import Iterator
from typing import NamedTuple

from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.entities.relations import KINDS, SELF, find_relations
from app.domain.knowledge.entities.shapes import LONGEST_NAME, sentences
from app.domain.knowledge.entities.spans import Span, find_spans
from app.domain.knowledge.entities.words import Kind, listed
from app.domain.text.speakers import USER

MOST_CHARACTERS = 8000
MOST_ENTITIES = 32
MOST_RELATIONS = 32

_SUBJECTLESS = listed("born got likes lives loves owns prefers switched uses works")


class Mention(NamedTuple):
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()


class Triple(NamedTuple):
    subject: str
    type: str
    object: str


class Extraction(NamedTuple):
    entities: tuple[Mention, ...]
    relations: tuple[Triple, ...]


def extract(text: str, speaker: str | None = None) -> Extraction:
    """The first person stands for the speaker, or for `USER`, and is listed only if related."""
    spans: list[Span] = []
    links: list[tuple[Span, str, Span]] = []
    for tokens, shapes in sentences(text[:MOST_CHARACTERS]):
        if named := find_spans(tokens, shapes):
            spans += named
            slots = sorted([*_first_persons(tokens), *named], key=lambda s: (s.start, s.end))
            if len(slots) > 1:
                links += find_relations(tokens, slots)
    if not spans:
        return Extraction((), ())
    me = (speaker or "").strip()[:LONGEST_NAME].rstrip() or USER
    for subject, label, target in links:
        for span, kind in zip((subject, target), KINDS.get(label, ("thing", "thing")), strict=True):
            span.is_doubtful = False
            span.kind = kind if span.kind == "thing" else span.kind
            if not span.name:
                span.name = me
                spans.append(span)
    entities, keys = _merge(spans)
    triples = dict.fromkeys(
        Triple(entities[a].name, label, entities[b].name)
        for subject, label, target in links
        if (a := keys[subject.name]) != (b := keys[target.name]) and a in entities and b in entities
    )
    return Extraction(tuple(entities.values()), tuple(triples)[:MOST_RELATIONS])


def _first_persons(tokens: list[str]) -> Iterator[Span]:
    """Nameless until a relation needs them."""
    if tokens[0].lower() in _SUBJECTLESS:
        yield Span(0, 0, "", "person")
    for at, token in enumerate(tokens):
        if token.lower() in SELF:
            yield Span(at, at + 1, "", "person")


def _merge(spans: list[Span]) -> tuple[dict[str, Mention], dict[str, str]]:
    """The entities by key, and the key of each spelling."""
    keys = {span.name: entity_key(span.name) for span in spans}
    aliased = {entity_key(span.alias): keys[span.name] for span in spans if span.alias}
    keys = {name: aliased.get(key, key) for name, key in keys.items()}
    entities: dict[str, Mention] = {}
    for span in spans:
        key = keys[span.name]
        if span.is_doubtful or (key not in entities and len(entities) == MOST_ENTITIES):
            continue
        name, kind, aliases = entities.get(key) or Mention(span.name, span.kind)
        if span.alias and span.alias not in (name, *aliases):
            aliases += (span.alias,)
        entities[key] = Mention(name, span.kind if kind == "thing" else kind, aliases)
    return entities, keys
