"""Relations between the names of one sentence, read from the words that lie between them.

Those words must match a phrase whole, which is what keeps out "used to", "not" and "might".
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from app.domain.knowledge.entities import words
from app.domain.knowledge.entities.spans import Span
from app.domain.knowledge.entities.words import Kind
from app.domain.text.stopwords import STOP_WORDS

_JOB = r"(?:an?|the) (?!(?:former|ex|retired|fan|guest|patient|student|customer|client)\b)(?:\S+ )?"
_PHRASES = {
    "works_at": rf"(?:works?|working|started working)(?: as {_JOB}\S+)? (?:at|for)|joined"
    rf"|employed (?:by|at)|teach(?:es)? at|(?:got|has|have) a job at|{_JOB}\S*(?:er|or|ist|nurse"
    r"|pilot|chef|analyst) (?:at|for)|(?:the )?(?:ceo|cto|cfo|president|director) (?:of|at)",
    "~works_at": "hired|employs",
    "lives_in": "(?:lives?|living|resides?|settled) in|(?:moved|relocated|retired) to",
    "located_in": r"(?:based|located|headquartered) in|operates (?:from|out of)"
    r"|an? (?:\S+ )?(?:city|town|village|company|startup|firm) (?:based )?in",
    "born_in": "born (?:and raised )?in",
    "studied_at": r"(?:stud(?:y|ies|ied|ying)(?: \S+)?|a student) at|graduated from|attends",
    "reports_to": "report(?:s|ing)? to|works? under",
    "manages": "manages?|managing|leads?|maintains?|heads|supervises",
    "~manages": "(?:managed|led|run|maintained) by",
    "married_to": "(?:got )?married(?: to)?",
    "friend_of": "(?:good |best |close )?friends with",
    "works_with": "works? with",
    "owns": "owns?|acquired|bought|adopted|drives? an?",
    "~owns": "(?:owned|acquired|bought) by|belongs to",
    "uses": "uses?|using|runs? on|(?:written|built) (?:in|with)|(?:switched|migrated) to",
    "~uses": "used by",
    "depends_on": "depends? on|rel(?:y|ies) on|requires?|built on",
    "part_of": "(?:an? )?(?:part|member|subsidiary|division) of",
    "created": "created|founded|co-founded|built|wrote|invented|developed|designed",
    "~created": "(?:created|founded|built|written|invented|developed|designed|started) by",
    "replaces": "replace[sd]|supersede[sd]",
    "~replaces": "(?:replaced|superseded) (?:by|with)",
    "likes": "likes?|loves?|enjoys?|adores?|prefers?|an? (?:big |huge )?fan of",
    "causes": "cause[sd]|triggers|triggered|leads to",
    "~causes": "(?:caused|triggered) by",
}
_LABELS = list(_PHRASES)
_VERB = re.compile(
    r"(?:, )?(?:who |which )?(?:(?:is|am|are|'s|'m|'re|has|have|'ve|been|now|also|still|just|both"
    r"|really|currently|recently|finally|actually|mostly|absolutely"
    r"|(?:was|were)(?= (?:born|\S+ by|written|built))) )*"
    rf"(?:{'|'.join(f'({phrase})' for phrase in _PHRASES.values())})(?: the| an?)?"
)
_ROLE = rf"(?:(?:best|good|close|older|younger|little|big|new|twin) )?({'|'.join(words.ROLES)})s?"
_HAS_ROLE = re.compile(
    rf"(?:'s |(?:has|have|got|adopted) (?:an?|two) )?{_ROLE}(?: ,| is|(?: is)? (?:named|called)"
    r"| 's name is)?"
)
_IS_ROLE_OF = re.compile(rf"(?:is|,) (?:the|a) {_ROLE} of")
_ROLE_AHEAD = re.compile(rf"(?:'s )?{_ROLE}(?! 's)\b")
_UNREAL = words.listed("? if unless suppose imagine wish whether maybe perhaps until anymore")
_DOUBT = words.listed("""not never no nobody neither nor false doubt deny denied hope hopes think
    thinks thought would might could should once formerly previously pretend dreamt dreamed""")
_PREPOSITIONS = words.listed("about at by for from in near of on to with")
_AND = ("and", ",", ", and")
_CHANGES = ("switched from", "migrated from", "moved from")
_LONGEST_GAP = 9
_OWN = ("my", "our")
SELF = words.listed("i my we our user")

SYMMETRIC = ("sibling_of", "married_to", "friend_of", "works_with")
KINDS: dict[str, tuple[Kind, Kind]] = {
    **dict.fromkeys((*SYMMETRIC, "parent_of", "reports_to"), ("person", "person")),
    **dict.fromkeys(("works_at", "studied_at"), ("person", "organisation")),
    **dict.fromkeys(("lives_in", "born_in"), ("person", "place")),
    **dict.fromkeys(("manages", "likes"), ("person", "thing")),
    **dict.fromkeys(("uses", "depends_on"), ("thing", "technology")),
    "located_in": ("organisation", "place"),
}
"""What a relation suggests of its subject and object."""


def find_relations(tokens: list[str], spans: list[Span]) -> Iterator[tuple[Span, str, Span]]:
    lower = [token.lower() for token in tokens]
    if not _UNREAL.isdisjoint(lower):
        return
    doubt = next((at for at, w in enumerate(lower) if w in _DOUBT or w.endswith("n't")), len(lower))
    subjects: list[Span] = []
    together: list[Span] = []
    label = gap = ""
    for left, right in pairwise(spans):
        between = lower[left.end : right.start]
        if doubt < right.start:
            return
        last_gap, gap = gap, " ".join(w for w in between if w not in words.TITLES)
        together = together or [left]
        if len(between) > _LONGEST_GAP:
            label = ""
        elif gap in _AND and label and _ends_list(lower, right):
            yield from (_directed(subject, label, right) for subject in subjects)
        elif gap == "and" and not label:
            together = [*together[-3:], right]
            continue
        elif gap == "to" and last_gap.endswith(_CHANGES):
            label = {"place": "lives_in", "technology": "uses"}.get(right.kind, "")
            if label and last_gap in _CHANGES:
                yield from ((subject, label, right) for subject in subjects)
            if label == "uses":
                yield right, "replaces", left
        elif role := _role(lower, left, gap, right):
            label, subjects = "", []
            yield role
        else:
            if subjects and gap.startswith(("and ", ", and ", "but ")):
                gap = gap.removeprefix(", ").removeprefix("and ").removeprefix("but ")
            else:
                is_governed = left.start > 0 and lower[left.start - 1] in _PREPOSITIONS
                is_relative = gap.startswith((", wh", "wh", ", based"))
                is_subject = lower[left.start] not in _OWN and (is_relative or not is_governed)
                subjects = together if is_subject else []
            label = _verb(lower, gap, right) if subjects else ""
            if label:
                yield from (_directed(subject, label, right) for subject in subjects)
        together = []


def _after(lower: list[str], span: Span) -> str:
    return lower[span.end] if span.end < len(lower) else ""


def _ends_list(lower: list[str], span: Span) -> bool:
    """False where the name opens a clause of its own."""
    following = _after(lower, span)
    return span.name != "" and (not following.isalpha() or following in {"and", *_PREPOSITIONS})


def _role(lower: list[str], left: Span, gap: str, right: Span) -> tuple[Span, str, Span] | None:
    holder, other = right, left
    if found := _HAS_ROLE.fullmatch(gap):
        holder, other = left, right
        if not right.name or (gap.endswith("is") and _after(lower, right) == "'s"):
            return None
    elif gap == "is":
        found = _ROLE_AHEAD.match(" ".join(lower[right.end : right.end + 4]))
    else:
        found = _IS_ROLE_OF.fullmatch(gap)
    label = words.ROLES[found[1]] if found else ""
    return _directed(holder, label, other) if label else None


def _verb(lower: list[str], gap: str, right: Span) -> str:
    found = _VERB.fullmatch(gap)
    if not found or not found.lastindex or not right.name:
        return ""
    label, following = _LABELS[found.lastindex - 1], _after(lower, right)
    # In "likes Ana's cake" and "manages the Lisbon office" the name is not the object.
    is_modifier = " the" in gap[-4:] and following.isalpha() and following not in STOP_WORDS
    if following == "'s" or (is_modifier and following not in ("last", "every", "daily")):
        return ""
    if label in ("lives_in", "located_in", "born_in") and right.kind in ("file", "technology"):
        return ""
    return "uses" if label == "works_with" and right.kind == "technology" else label


def _directed(first: Span, label: str, second: Span) -> tuple[Span, str, Span]:
    if label == "located_in" and first.kind == "person":
        return first, "lives_in", second
    return (second, label[1:], first) if label.startswith("~") else (first, label, second)
