"""One name for each attribute, so that "my job title" meets "I work as"."""

from app.domain.knowledge.conflicts.stems import Stems, stem, stemmed

_SAME_ATTRIBUTE = {
    stem(noun): stem(attribute)
    for attribute, nouns in {
        "home": "city residence address apartment house",
        "job": "title role occupation profession position",
        "spouse": "wife husband",
        "name": "codename",
        "location": "venue",
        "employer": "workplace",
        "school": "university college",
        "author": "writer novelist",
        "food": "dish meal",
        "book": "novel",
        "band": "artist musician singer",
        "show": "series",
        "drink": "beverage",
    }.items()
    for noun in nouns.split()
}
ONLY_ONE = stemmed("favourite default primary main best")
_NO_INFORMATION = stemmed(
    """new current user use all-time main primary tool provider vendor platform software one
    official"""
)
_REDUNDANT_BESIDE = {
    stem("name"): ONLY_ONE | stemmed("first full given"),
    **dict.fromkeys(stemmed("spouse son daughter partner mother father"), stemmed("name")),
    stem("boss"): stemmed("name line direct"),
    stem("home"): stemmed("location"),
    stem("favourite"): stemmed(
        """tv time ever absolute type kind programming place spot destination pick choice flavour
        flavor"""
    ),
    stem("email"): stemmed("home"),  # Which is what "address" became.
}
_TOOL_TALK = stemmed("handle track keep store manage build host run send process")


def canonical(attribute: Stems) -> Stems:
    if stem("tool") in attribute:
        attribute -= _TOOL_TALK
    named = frozenset(_SAME_ATTRIBUTE.get(word, word) for word in attribute - _NO_INFORMATION)
    for noun, redundant in _REDUNDANT_BESIDE.items():
        if noun in named:
            named -= redundant
    return named or attribute
