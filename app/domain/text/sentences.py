"""A text's sentences."""

from collections.abc import Iterator

import regex

_ABBREVIATION = r"\b(?:\p{L}|Mr|Mrs|Ms|Dr|St|Prof|Inc|Ltd|No|vs|etc|approx)\."
_BREAK = regex.compile(rf"(?<=[.!?।؟][\"'”’)]?)(?<!{_ABBREVIATION})[ \t]+|(?<=[。！？])|\n")


def sentences(text: str) -> list[str]:
    """A line break ends one too. Each is a part of the text, letter for letter."""
    return [sentence for piece in _BREAK.split(text) if (sentence := piece.strip())]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and stops."""
    stop = 0
    for sentence in sentences(text):
        start = text.index(sentence, stop)
        stop = start + len(sentence)
        yield start, stop
