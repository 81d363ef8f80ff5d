"""How much a text seems to matter, when its writer did not say."""

import regex

_BASE = 0.3
_NAME_OR_NUMBER = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{L}+|\d+")
_HIGH_STAKES = regex.compile(
    r"\b(?:allerg|always\b|critical|deadline|decid|diagnos|emergenc|important|medicat|must\b"
    r"|never\b|outage|pregnan|security|urgent)",
    regex.IGNORECASE,
)
_STRUCTURE = regex.compile(r"^ *(?:[-*]|\d+\.) |```|\bbecause\b", regex.MULTILINE)


def score_importance(content: str) -> float:
    specifics = min(len(_NAME_OR_NUMBER.findall(content)) / 3, 1)
    length = min(len(content) / 300, 1)
    high_stakes = bool(_HIGH_STAKES.search(content))
    structure = bool(_STRUCTURE.search(content))
    return round(_BASE + 0.15 * specifics + 0.15 * length + 0.3 * high_stakes + 0.1 * structure, 3)
