"""How much a text seems to matter, when its writer did not say."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import regex

from app.domain.text.feelings import PLEASANT, UNPLEASANT


class Signals(NamedTuple):
    """Each is from 0 to 1."""

    entities: float
    novelty: float
    emotion: float
    length: float
    stakes: float
    structure: float


WEIGHTS = Signals(entities=0.18, novelty=0.2, emotion=0.12, length=0.1, stakes=0.3, structure=0.1)

# What says anything at all starts where the default decay pass ends, and small talk stays below.
_FLOOR = 0.3
NOVELTY_SHARE = (1 - _FLOOR) * WEIGHTS.novelty
_SMALL_TALK_SHARE = 0.25
_CHARACTERS_READ = 4000

_NAME_OR_NUMBER = regex.compile(r"\p{Lu}(?<=[\p{Ll},] .)\p{L}+|\d+")
_WORD = re.compile("[a-z]+")
_FEELINGS = PLEASANT | UNPLEASANT
_HIGH_STAKES = re.compile(
    r"\b(?:allerg|always\b|breach|cancer|contract\b|critical|deadline|decid|decision|diagnos"
    r"|died\b|divorce|emergenc|important|lawsuit|medicat|must\b|never\b|outage|pregnan|security"
    r"|surgery|urgent|vulnerab)"
)
_STRUCTURE = re.compile(r"\n *(?:[-*]|\d+\.) |```|: |because |so that ")


def signals(content: str, novelty: float) -> Signals:
    text = content[:_CHARACTERS_READ]
    lower = text.lower()
    return Signals(
        entities=min(len(_NAME_OR_NUMBER.findall(text)) / 3, 1),
        novelty=novelty,
        emotion=min(len(_FEELINGS.intersection(_WORD.findall(lower))) / 2, 1),
        length=min(len(text) / 300, 1),
        stakes=float(bool(_HIGH_STAKES.search(lower))),
        structure=min(len(_STRUCTURE.findall(lower)) / 2, 1),
    )


def importance(signals: Signals, *, is_small_talk: bool = False) -> float:
    weighted = sum(weight * value for weight, value in zip(WEIGHTS, signals, strict=True))
    scaled = _SMALL_TALK_SHARE * weighted if is_small_talk else _FLOOR + (1 - _FLOOR) * weighted
    return round(scaled, 3)


def score_importance(content: str) -> float:
    """For a text with no scope to compare it with."""
    return importance(signals(content, novelty=1))


def novelty(terms: Collection[int], occurrences: Mapping[int, int]) -> float:
    """1 for terms that the scope has not seen lately, and near 0 for those that it is full of."""
    rarity = sum(1 / (1 + occurrences.get(term, 0)) for term in terms) / max(len(terms), 1)
    # In twentieths, its share of an importance survives rounding, and can be taken out again.
    return round(20 * rarity) / 20
