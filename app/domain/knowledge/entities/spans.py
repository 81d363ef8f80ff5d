"""Where the names are in one sentence. See shapes.py for the letters in the patterns."""

import re
from dataclasses import dataclass

from app.domain.knowledge.entities import words
from app.domain.knowledge.entities.shapes import LONGEST_NAME, is_listed, is_ordinary
from app.domain.knowledge.entities.words import Kind
from app.domain.text.irregular import ROOTS
from app.domain.text.stopwords import STOP_WORDS

_CANDIDATE = re.compile(r"[NOX](?:p{0,2}[NOX])*|[IFk]|(?<=c)w")
_AFTER_A_SUBJECT = words.listed("""'s is was has had does did can can't will won't must doesn't
    didn't isn't wasn't might would could also just now still never only no currently recently
    and (""")
_NEW_CLAUSE = words.listed("do for good how i it so thanks that this we what you")
_OWN = words.listed("my our his her their")
_ALIAS = re.compile(
    r"(?P<bracket>\( )?(?P<cue>(?:, )?(?:(?:who |which )?is )?"
    r"(?:(?:also |better )?known as|aka|(?:who )?goes by|nicknamed) )?(?:[\"“'] )?"
    r"(?P<alias>(?!(?:the|an?|bus|car|train)\b)\w\S*(?: [A-Z]\S+){0,4})"
    r"(?: [\"”'])?(?(bracket) \))"
)
_KIND_OF_SHAPE: dict[str, Kind] = {"I": "technology", "F": "file"}
_INTRODUCING = words.listed("band book city company game movie team town").union(words.ROLES)
_ALIAS_OPENINGS = words.listed("( , aka also better goes is known nicknamed who")


@dataclass(slots=True)
class Span:
    start: int
    end: int
    name: str
    kind: Kind = "thing"
    alias: str = ""
    is_doubtful: bool = False
    """Its capital may only mark the start of a sentence, so something else must confirm it."""


def find_spans(tokens: list[str], shapes: str) -> list[Span]:
    spans: list[Span] = []
    for run in _CANDIDATE.finditer(shapes):
        start, end = run.span()
        if spans and start < spans[-1].end:
            continue
        if run[0] in ("I", "F"):
            span: Span | None = Span(start, end, tokens[start], _KIND_OF_SHAPE[run[0]])
        elif run[0] in ("k", "w"):
            span = _lower_case(tokens, shapes, start)
        else:
            span = _capitalised(
                tokens, shapes, start, end, in_list=_in_list(tokens, shapes, spans, start)
            )
        if span and len(span.name) <= LONGEST_NAME:
            _take_alias(tokens, span)
            spans.append(span)
    return spans


def _in_list(tokens: list[str], shapes: str, earlier: list[Span], at: int) -> bool:
    if not earlier or earlier[-1].end != at - 1:
        return False
    is_continued = _at(tokens, at + 1) in (",", "and") and "N" in shapes[at + 2 : at + 4]
    if is_continued and not is_ordinary(earlier[-1].name.lower()):
        earlier[-1].is_doubtful = False
    return not earlier[-1].is_doubtful


def _at(tokens: list[str], index: int) -> str:
    return tokens[index].lower() if 0 <= index < len(tokens) else ""


def _is_verb(word: str) -> bool:
    """Of the form that follows a singular subject."""
    inflected = word.endswith(("s", "ed")) and not word.endswith("ss") and word not in STOP_WORDS
    return inflected or word in _AFTER_A_SUBJECT or word in ROOTS


def _lower_case(tokens: list[str], shapes: str, at: int) -> Span | None:
    word, cue = tokens[at], _at(tokens, at - 1)
    for name in (f"{word} {_at(tokens, at + 1)}", word):
        if kind := words.KNOWN_IN_ANY_CASE.get(name):
            return Span(at, at + 1 + name.count(" "), name, kind)
    if shapes[at] == "k" or not word.isalpha() or is_ordinary(word):
        return None
    if cue != "named":
        # Whoever writes capitals elsewhere would have given a name one.
        if not " ".join(tokens[max(at - 8, 0) : at + 8]).replace("I", "i").islower():
            return None
        is_cued = _at(tokens, at - 3) == "a" if cue == "called" else _at(tokens, at - 2) in _OWN
        if not is_cued or (_is_verb(word) and _at(tokens, at + 1) not in ("is", "lives", "works")):
            return None
    return Span(at, at + 1, word, _kind(tokens, at, at + 1, word))


def _capitalised(
    tokens: list[str], shapes: str, start: int, end: int, *, in_list: bool
) -> Span | None:
    opens = start == 0 or (shapes[start - 1] == "," and tokens[start - 1] not in ",(")
    first, following = tokens[start].lower(), _at(tokens, end)
    if opens and end - start > 1 and (shapes[start] == "O" or tokens[start + 1] == "the"):
        whole = " ".join(tokens[start:end]).lower()
        is_subject = shapes[start + 1] != "p" and _is_verb(following) and following != "and"
        if not (first in words.HEADS or whole in words.KNOWN or is_subject):
            start, opens = end - len(shapes[start + 1 : end].lstrip("p")), False
    name = " ".join(tokens[start:end])
    span = Span(start, end, name, _kind(tokens, start, end, name))
    if end - start > 1 or shapes[start] == "X":
        return span
    if name.lower() in words.NATIONALITIES:
        return None
    if opens:
        span.is_doubtful = shapes[start] == "O" or not _is_verb(following)
        if following == "and":
            span.is_doubtful |= shapes[end + 1 : end + 2] != "N" and _at(tokens, end + 1) != "i"
        return None if shapes[start] == "O" and is_listed(first) else span
    span.is_doubtful = is_listed(name.lower()) and span.kind == "thing"
    if name.lower() not in words.KNOWN and not in_list and _is_addressed(tokens, shapes, start):
        return None
    return span


def _is_addressed(tokens: list[str], shapes: str, at: int) -> bool:
    before = _at(tokens, at - 1)
    following = _at(tokens, at + 1)
    ends_phrase = following in _NEW_CLAUSE or (shapes[at + 1 : at + 2] in ",." and following != "(")
    if before == ",":
        return ends_phrase and _at(tokens, at - 2).removesuffix("s") not in _INTRODUCING
    return (before in words.GREETINGS or before in words.PRAISE) and ends_phrase


def _kind(tokens: list[str], start: int, end: int, name: str) -> Kind:
    before, parts = _at(tokens, start - 1), name.lower().split()
    if before in words.TITLES:
        return "person"
    if kind := words.KNOWN.get(name.lower()):
        return kind
    if len(parts) > 1 and (
        kind := words.HEADS.get(parts[-1].rstrip("."), words.HEADS.get(parts[0]))
    ):
        return kind
    role = _at(tokens, start - 2) if before in (",", "named", "called", "is") else before
    if role in words.ROLES and role not in words.PETS and role != "employer":
        return "person"
    if before in ("met", "told", "tell") or _at(tokens, end) in ("said", "says", "told", "who"):
        return "person"
    is_camel_case = len(parts) == 1 and not (name.istitle() or name.isupper() or name.islower())
    return "technology" if is_camel_case and not name.startswith("Mc") else "thing"


def _take_alias(tokens: list[str], span: Span) -> None:
    if _at(tokens, span.end) not in _ALIAS_OPENINGS:
        return
    found = _ALIAS.match(" ".join(tokens[span.end : span.end + 14]))
    if not found or len(alias := found["alias"]) > LONGEST_NAME:
        return
    if not found["cue"]:
        # Brackets also hold remarks and whereabouts, and a false alias would merge two entities.
        is_short_name = len(alias) <= 4 and alias.istitle() and alias.lower() not in words.KNOWN
        is_alike = alias[0].lower() == span.name[0].lower() and not alias.isdigit()
        is_remark = not alias.isupper() and is_ordinary(alias.lower())
        if not found["bracket"] or is_remark or not (is_alike or is_short_name):
            return
    span.alias, span.is_doubtful = alias, False
    span.end += found[0].count(" ") + 1
