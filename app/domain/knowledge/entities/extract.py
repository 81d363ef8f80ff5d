"""The entities and relations of a text. It runs on every write, so all of it is bounded."""

from collections.abc import Iterator
from typing import NamedTuple

from app.domain.knowledge.entities.emphasis import without_emphasis
from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.entities.relations import KINDS, SELF, find_relations
from app.domain.knowledge.entities.shapes import LONGEST_NAME, is_ordinary, sentences
from app.domain.knowledge.entities.spans import Span, find_spans
from app.domain.knowledge.entities.words import Kind, listed
from app.domain.text.irregular import ROOTS
from app.domain.text.speakers import USER

MOST_CHARACTERS = 8000
MOST_ENTITIES = 32
MOST_RELATIONS = 32

_SUBJECTLESS = listed("born got likes lives loves owns prefers switched uses works")
_MYSELF = listed("i me mine my myself our us we")
_ROLES_AS_SPEAKERS = listed(f"{USER} ai assistant human system tool")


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
    """The first person stands for the speaker, or for `USER`.

    It is listed if it is related, or if it is a named speaker and shares a sentence with a name.
    """
    spans: list[Span] = []
    beside_me: list[Span] = []
    links: list[tuple[Span, str, Span]] = []
    for tokens, shapes in sentences(text[:MOST_CHARACTERS]):
        if named := find_spans(tokens, without_emphasis(tokens, shapes)):
            spans += named
            beside_me += named if _speaks_of_self(tokens) else ()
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
    if me.lower() not in _ROLES_AS_SPEAKERS and not all(span.is_doubtful for span in beside_me):
        spans.append(Span(0, 0, me, "person"))
    entities, keys = _merge(spans)
    triples = dict.fromkeys(
        Triple(entities[a].name, label, entities[b].name)
        for subject, label, target in links
        if (a := keys[subject.name]) != (b := keys[target.name]) and a in entities and b in entities
    )
    return Extraction(tuple(entities.values()), tuple(triples)[:MOST_RELATIONS])


def _speaks_of_self(tokens: list[str]) -> bool:
    """In chat the "I" before a verb is often left out."""
    first = tokens[0].lower()
    is_past = first in ROOTS or first == "had" or (first.endswith("ed") and is_ordinary(first))
    return is_past or any(token.lower() in _MYSELF and token != "US" for token in tokens)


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
