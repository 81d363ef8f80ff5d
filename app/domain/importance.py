"""How much a text seems to matter, when its writer did not say."""

import re

import regex

_BASE = 0.3
_NAME_OR_NUMBER = regex.compile(r"\p{Lu}(?<=[\p{Ll},] .)\p{L}+|\d+")
_HIGH_STAKES = re.compile(
    r"\b(?:allerg|always\b|critical|deadline|decid|diagnos|emergenc|important|medicat|must\b"
    r"|never\b|outage|pregnan|security|urgent)"
)
_STRUCTURE = re.compile(r"^ *(?:[-*]|\d+\.) |```|\bbecause\b", re.MULTILINE)


def score_importance(content: str) -> float:
    specifics = min(len(_NAME_OR_NUMBER.findall(content)) / 3, 1)
    length = min(len(content) / 300, 1)
    high_stakes = bool(_HIGH_STAKES.search(content.lower()))
    structure = bool(_STRUCTURE.search(content))
    return round(_BASE + 0.15 * specifics + 0.15 * length + 0.3 * high_stakes + 0.1 * structure, 3)
