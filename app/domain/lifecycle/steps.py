"""Whether a text is one step of a task, which means something only in its own sequence."""

import regex

from app.domain.text.irregular import ROOTS
from app.domain.text.stopwords import STOP_WORDS

_ORDINAL = r"(?:first|second|third|fourth|fifth|last|next|final)"
_OBJECT = r"(?:(?:up|down|on|off|out) )?(?:the|an?|all|any|each|every|your|its?|them|th[io]se?)\b"
_IN_SEQUENCE = regex.compile(
    r"\W*(?:and |but )?(?:"
    rf"(?:(?:i|we|you) )?then\b|afterwards?\b|{_ORDINAL}ly\b"
    rf"|{_ORDINAL}(?: of all| step)?(?:[,:]| (?:i|we|you|is to)\b| \w+ {_OBJECT})"
    r"|(?:after|before|once) (?:that|this|it)\b|to (?:begin|start|finish)(?: with)?,"
    r"|step \w+[.,:)]|step \d|\d{1,2}[.)] )"
)
_ORDER = regex.compile(rf"\W*(?:(?:please|now|also|just),? )*(\p{{L}}+) {_OBJECT}")
_NO_BARE_VERB = regex.compile(r".*(?:[^e]ed|.{3}ing|[^p]ly|[^su]s|day|night|morrow)")


def is_step(text: str) -> bool:
    """It opens with its place in a sequence, or as an order does: a bare verb and its object."""
    opening = " ".join(text[:100].lower().split())
    if _IN_SEQUENCE.match(opening):
        return True
    order = _ORDER.match(opening)
    return order is not None and not (
        order[1] in STOP_WORDS or order[1] in ROOTS or _NO_BARE_VERB.fullmatch(order[1])
    )
