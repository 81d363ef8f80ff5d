"""Just enough English grammar to find a clause's verb and to know what sort of verb it is."""

from collections.abc import Sequence

from app.domain.knowledge.conflicts.stems import listed, stemmed
from app.domain.text.irregular import ROOTS

COPULAS = listed("am is are was were be been")
AUXILIARIES = COPULAS | listed("has have had do does did can will must should shall")
PRONOUNS = listed("i we you he she it they")
DETERMINERS = listed("a an the my our your his her its their this that each every 's")
PREPOSITIONS = listed(
    "in on at to for from with by of as into about over under near during per via before after"
)
_RELATIVES = listed("who which that when where")
_VERBS = listed(
    """
    accept adopt adore agree allow approve arrive attend avoid bank become begin believe belong book
    bring build bump buy call cancel care change charge choose close come commute complete contain
    cook cost cut cycle decide decrease delay depart depend deploy despise detest die disable
    disagree dislike distrust drink drive drop earn eat employ enable end enjoy exercise expire
    extend fail feel file find finish fly follow get give go graduate grow handle hate head hire
    hold host include increase join keep know land last launch lead learn leave like listen live
    loathe log lose love lower maintain make manage marry meet migrate move need offer open oppose
    own pass pay pick plan play postpone prefer promote push raise read receive recommend reduce
    refuse reject release relocate remain rename rent replace report require reschedule reside
    resign retain retire retry return ride run schedule seat see sell send serve set settle ship sit
    sleep smoke speak spend start stay stop store study succeed support swim switch take teach train
    travel trust turn update upgrade downgrade use visit wake walk want watch wear weigh win work
    write happen occur quit rotate default point cover renew rely rebrand trade transfer slip shift
    paint repaint dye convert measure owe consume deliver provide process power sync collect
    contribute donate practise practice volunteer sing coach supervise oversee operate occupy sign
    save share lease fund exclude generate format defend answer rank expect celebrate fall mentor
    """
)
_NOT_PAST = listed("goes need feed speed red bed fred ted ed ahmed mohammed jared")
_MOST_SUBJECT_WORDS = 9

LIGHT_VERBS = stemmed(
    """use get go take make hold keep happen occur run set schedule plan book stand come remain
    stay become change switch move migrate update upgrade downgrade raise lower increase decrease
    reduce bump extend push postpone delay reschedule turn grow drop cut decide choose pick adopt
    place own back total receive cover wear last contain issue date number count amount size
    currency value level day version member year period length duration interval window rate
    person people thing one time long retain allow give pay spend expect fall celebrate"""
)
"""They link a thing to its value and add nothing: "runs at 3" is "is scheduled for 3"."""

CHANGE_VERBS = stemmed(
    """become change switch move migrate update upgrade downgrade raise lower increase decrease
    reduce bump extend push postpone delay reschedule relocate rename replace promote turn join
    settle decide choose pick adopt start set cut drop grow rebrand trade rewrote transfer paint
    repaint dyed convert standardise standardize swap emigrate slip retrain reassign shift revise
    shorten rose fell double"""
)
"""Their past tense tells of the present."""

MANY_VALUED_VERBS = stemmed(
    """like dislike know speak write read play visit learn study support accept offer include
    contain want try watch listen eat drink wear buy sell teach travel collect allergic see
    interested recommend understand cook available ship depend integrate follow subscribe own
    friend donate invest volunteer attend compatible mentor sync connect export import"""
)
ONCE_ONLY = stemmed(
    """born founded establish graduate marry wedding die build cost price weigh total score
    join hire start launch release sign finish retire"""
)
"""Past events that do not recur, so that two accounts of one must agree."""


def is_past(word: str) -> bool:
    regular = word.endswith("ed") or word in ("was", "were", "had", "did", "rewrote", "rose")
    return word not in _NOT_PAST and (regular or ROOTS.get(word) in _VERBS)


def is_inflected_verb(word: str) -> bool:
    if word in ROOTS:
        return ROOTS[word] in _VERBS
    if word.endswith(("ies", "ied")):
        return word[:-3] + "y" in _VERBS
    if word.endswith("ed"):
        return not _VERBS.isdisjoint((word[:-1], word[:-2], word[:-3]))
    return word.endswith("s") and word[:-1].removesuffix("e" * word.endswith("hes")) in _VERBS


def is_verb(word: str) -> bool:
    return word in AUXILIARIES or word in _VERBS or is_inflected_verb(word)


def find_verb(words: Sequence[str]) -> int | None:
    """Where the predicate starts. Many verbs are nouns too, so surer signs are tried first."""
    if words[0] in PRONOUNS or (words[0] == "user" and words[1:2] and _follows_subject(words[1])):
        return 1
    head = list(words[: _MOST_SUBJECT_WORDS + 1])
    for at, word in enumerate(head):
        if at and (word in _RELATIVES or word in PRONOUNS or word == ","):
            break
        if word in AUXILIARIES or word in ("not", "never"):
            return at - 1 if word == "not" and at and is_verb(head[at - 1]) else at
    for is_sure in (is_inflected_verb, is_verb):
        for at, word in enumerate(head):
            if is_sure(word) and not _is_used_as_noun(head, at):
                return at
    return next((at for at in range(1, len(head) - 1) if _looks_like_verb(head, at)), None)


def _follows_subject(word: str) -> bool:
    return is_verb(word) or (word != "'s" and word.endswith(("ed", "ks", "ts", "ys")))


def _looks_like_verb(words: Sequence[str], at: int) -> bool:
    word = words[at]
    return word != "'s" and word.endswith(("s", "ed")) and not _is_used_as_noun(words, at)


def _is_used_as_noun(words: Sequence[str], at: int) -> bool:
    if at and (words[at - 1] in DETERMINERS or words[at - 1] in PREPOSITIONS):
        return True
    following = words[at + 1] if at + 1 < len(words) else ""
    is_label = words[at].endswith("ed") and ":" in words[at + 2 : at + 3]
    return following == ":" or is_label or (at == 0 and is_verb(following))
