"""Capitals that only add stress, as in "I am SO WEARY" and "Do Not Disturb"."""

import re

from app.domain.knowledge.entities import words
from app.domain.knowledge.entities.shapes import is_ordinary

_PRONOUNCEABLE = re.compile(r"(?=.{4})[^AEIOUY]{0,3}(?:[AEIOUY]{1,2}[^AEIOUY]{0,3})+")
_NO_WORD_STARTS_SO = re.compile(r"(?![BCFGP][LR]|[CPSTW]H|[DTW]R|S[CKLMNPTW]|TW|KN)[^AEIOUY]{2}")
_INFLECTED = re.compile(r".{3,}(?:ED|ING|LY)")
_ADVERB = re.compile(r".{3,}(?:ful|ous|ical|ent|ive|ate|ect|ite)ly")
_DEGREE = words.listed("extremely highly quite very")
_BEFORE_NO_NAME = re.compile(
    r".*(?:\b(?:i|am|feel|feels|felt|really|super|too|totally)|\w so|'m|'re"
    r"|\b(?:i|you|we|it|this|that) (?:is|are|was|were|'s))(?: not)?"
)
_BEFORE_A_VERB = re.compile(r"(?:.* )?(?:Please|Kindly|Do Not|Don't|Must|Never|Always)")
_BEFORE_A_NAME = words.listed("at by for from in of to with")
_REACH = 3


def without_emphasis(tokens: list[str], shapes: str) -> str:
    """The shapes, with what is only stressed made a plain word."""
    is_all_capitalised = not any(token.islower() and len(token) > 3 for token in tokens)
    plain = list(shapes)
    for at, (token, shape) in enumerate(zip(tokens, shapes, strict=True)):
        if shape not in "NOX" or token.lower() in words.KNOWN or not token.isalpha():
            continue
        before = tokens[max(at - _REACH, 0) : at]
        if shape == "X":
            is_stressed = _is_shouted(token, before, tokens[at + 1 : at + 1 + _REACH])
        else:
            is_order = is_all_capitalised and _is_in_an_order(tokens, shapes, plain, at)
            is_graded = at > 0 and before[-1].lower() in _DEGREE
            is_stressed = is_order or is_graded or bool(_ADVERB.fullmatch(token))
        plain[at] = "w" if is_stressed else shape
    return "".join(plain)


def _is_shouted(token: str, before: list[str], after: list[str]) -> bool:
    """An acronym that reads as a word is told from one only by what stands around it."""
    if not (token.isupper() and _PRONOUNCEABLE.fullmatch(token)) or _NO_WORD_STARTS_SO.match(token):
        return False
    last = before[-1].lower() if before else ""
    if last in _BEFORE_A_NAME:
        return False
    if _INFLECTED.fullmatch(token) or last in _DEGREE:
        return True
    is_bare = last not in ("the", "my", "our", "your")
    is_subject = is_bare and bool(after) and after[0].lower() in ("is", "was", "has", "'s")
    follows_cue = _BEFORE_NO_NAME.fullmatch(" ".join(before).lower()) is not None
    shouted = [word for word in (*before, *after) if word.isupper() and len(word) > 1]
    return not is_subject and (follows_cue or sum(is_ordinary(w.lower()) for w in shouted) > 1)


def _is_in_an_order(tokens: list[str], shapes: str, plain: list[str], at: int) -> bool:
    """The verb after "Please" or the like, and the ordinary words that come straight after it."""
    if _BEFORE_A_VERB.fullmatch(" ".join(tokens[max(at - 2, 0) : at])):
        return tokens[at + 1 : at + 2] != [","]
    return at > 0 and shapes[at] == "O" and plain[at - 1] != shapes[at - 1]
