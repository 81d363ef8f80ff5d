"""The usual ways to state each attribute of which a subject has only one."""

import regex

from app.domain.knowledge.conflicts.kinds import OCCUPATIONS
from app.domain.knowledge.conflicts.stems import stem

AUXILIARY = r"(?:(?:am|is|are|was|were|has|have|had|been|be|do|does|will|got) )*"
_WORD = (
    r"(?!(?:in|on|at|to|for|from|with|by|as|over|when|during|after|before|but|who|that|last)\b)"
    r"[^ ,]+"
)
_VALUE = rf"(?P<value>{_WORD}(?: {_WORD})*)"
_PURPOSE = r"(?P<purpose>[^,]+)"
_TITLE = (
    rf"(?:(?:an?|the) )?(?:(?!(?:an?|the|my|his|her) ){_WORD} ){{0,3}}"
    rf"(?:(?:head|director|vp) of \S+|{'|'.join(sorted(OCCUPATIONS))})(?= [^']|$)"
)
_WORKS = (
    r"(?:work(?:s|ed|ing)?|employed|serv(?:es?|ing)|retrained|started(?: work(?:ing)?)?"
    r"|teach(?:es)?|(?:starting|began) (?:\S+ ){0,2}?(?:job|role|position))"
)
_SWITCHED = r"(?:switch|mov|migrat|chang)(?:ed|ing)(?: over)?"
_USES = (
    r"(?:us(?:es?|ing)|chose|picked|adopted|went with"
    r"|(?:decided|settled|standardi[sz]ed) (?:on|to use))"
)
_KEEPS = (
    r"(?:keep|store|track|log|host|manage|handle|send"
    r"|(?:take|run|do|write|build)(?=e?s? (?:all|my|our|the) ))e?s?"
)
_KEPT = r"(?:kept|stored|tracked|hosted|managed|handled|done|powered|provided|processed|sent)"
_OF_MANY = r"used|liked|loved|interested|involved|included|supported|mentioned|skilled"
_BY_MEANS = r"(?:in|on|with|by|through|via|using)"

# Each reads a predicate from its start. V stands for the value, and P for a purpose.
_PHRASINGS = {
    "home": [
        r"(?:li(?:ves?|ved|ving)|resid(?:es?|ing)|based|settled|located|headquartered)"
        r" (?:\S+ ){0,4}?(?:in|at|on|out of) "
        r"(?:an? (?:\S+ ){1,2}(?:of|near|outside) )?(?!an? )V",
        r"(?:mov|relocat|emigrat|retir)(?:ed|ing) (?:back |house |out |over )?to V(?!.* for [^wg])",
        r"calls? V home",
        r"(?:rents?|renting|a resident) (?:\S+ ){0,3}?(?:in|of|on) V",
    ],
    "employer": [
        rf"{_WORKS} (?:\S+ ){{0,5}}?(?:at|for|by|(?<=^work )with) (?!home|night|the weekend)V",
        rf"{_TITLE} (?:at|for|with) V",
        r"(?<=(?:am|is) )at V as ",
        r"(?:flies|drives|codes|consults|recruits|sells|does \S+) (?:\S+ )?for (?!an? |the |my )V",
        r"practi[cs]es \S+ at V",
        r"joined (?!an? |the )V",
        r"(?<=been )(?:with|at) (?!an? |the |my )V",
    ],
    "job": [
        rf"(?:{_WORKS}|joined) (?:\S+ ){{0,3}}?as V",
        r"promoted to V",
        rf"(?<=been )made (?P<value>{_TITLE})",
        rf"(?:(?<=(?:am|is|been) )|became |become |^(?=an? ))(?P<value>{_TITLE})",
    ],
    "name": [
        r"(?:called|(?:code)?named|(?:renamed|rebranded)(?: to| as)?|go(?:es)? by|known as) V",
        r"(?:calls?|named|renamed) (?:the|my|our) (?P<purpose>\S+) (?:to )?V$",
        r"(?:call me|(?:prefers?|likes?|wants?) to be (?:called|addressed as)) V",
    ],
    "birthplace": [r"born (?:\S+ ){0,3}?in V"],
    "hometown": [r"(?:originally )?(?:from|comes? from|grew up in) V"],
    "boss": [r"report(?:s|ing)? to V", r"managed by V"],
    "leader": [r"(?:led|run|headed|managed|chaired) by V"],
    "owner": [r"(?:owned by|belongs? to|maintained by|(?:re)?assigned to) V"],
    "spouse": [r"(?:married|engaged) to V", r"dating V"],
    "car": [r"driv(?:es?|ing) (?=an? )V"],
    "school": [
        r"(?:stud(?:y|ies|ying)|enrolled|a student) (?:\S+ ){0,2}?at V",
        r"(?:attends?|transferred to) (?!an? |the )V",
        r"go(?:es)? to (?=.* (?:school|college|university|primary|elementary|high|academy)$)V",
    ],
    "major": [r"major(?:s|ing)? in V"],
    "bank": [r"banks? (?:with|at) V"],
    "commute": [r"(?:commutes?|(?:gets?|go(?:es)?|travels?) to work) (?:to work )?(?:by|on) V"],
    "language": [r"(?:(?:re)?written|implemented|coded|(?:re)?built|ported) (?:in|with|on|to) V"],
    "host": [r"(?:hosted|deployed|runs?|running) (?:on|in|to) V", rf"{_SWITCHED} to V$"],
    "location": [
        r"(?:(?:stored|kept|saved|held|parked|located|takes? place) )?(?:in|at|on) V$",
        r"(?:mov|relocat)(?:ed|ing) to V$",
    ],
    "tool": [
        rf"(?:{_USES}|{_SWITCHED} to|prefers?|rel(?:y|ies) on) V (?:for|as|to) P",
        rf"(?:{_SWITCHED}|ported|rewrote|rebuilt) (?!to )P (?:to|in) V",
        r"replaced (?:\S+ ){1,2}with V (?:for|as) P",
        rf"{_KEEPS} P {_BY_MEANS} V$",
        rf"(?:{_KEPT}|go(?:es)?|happens?|runs?) {_BY_MEANS} V$",
        rf"(?:{_SWITCHED}|go|sent|shipped) to V$",
        r"(?:re)?built (?:with|using) V$",
        rf"(?<=(?:is|are) )(?!{_OF_MANY})(?P<purpose>\w+ed) {_BY_MEANS} V$",
    ],
    "preference": [
        r"prefers? V (?:in|on|at|with|when) P",
        r"(?:prefers?|wants?) P (?:by|via|in|through) V$",
    ],
    "team": [r"plays? for V"],
    "insurer": [r"insured (?:with|by|through) V"],
    "firm": [r"(?<=(?:is|are) )with V$"],
    "payment": [r"pays? (?:by|with|via) V"],
}
_PLACEHOLDER = regex.compile(r"V|P(?!<)")
_PLACEHOLDERS = {"V": _VALUE, "P": _PURPOSE}


def _compile(phrasing: str) -> regex.Pattern[str]:
    return regex.compile(AUXILIARY + _PLACEHOLDER.sub(lambda m: _PLACEHOLDERS[m[0]], phrasing))


PATTERNS = [
    (stem(attribute), _compile(phrasing))
    for attribute, phrasings in _PHRASINGS.items()
    for phrasing in phrasings
]
