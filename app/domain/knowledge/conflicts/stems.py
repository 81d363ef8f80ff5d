"""Words reduced to what they mean, so that "mum's flat" and "mother's apartment" compare equal."""

from collections.abc import Iterable
from functools import lru_cache

from app.domain.text.stopwords import STOP_WORDS
from app.domain.text.terms import terms

Stems = frozenset[str]

_SYNONYMS = """
like love enjoy adore fond keen fan; dislike hate detest loathe despise dread; favourite favorite
fav fave preferred; child kid; mother mum mom; father dad; boss manager supervisor; doctor gp
physician; apartment flat; phone mobile cellphone smartphone; car vehicle; bike bicycle; film movie;
colour color; database db datastore; repository repo; production prod; configuration config; maximum
max limit cap capped; minimum min; start begin kickoff; end finish lifetime ttl expire expiry
expiration; price cost fee charge; deadline due; salary earn income; weight weigh; height tall;
employee staff headcount workforce; require need must mandatory compulsory necessary; allow permit;
buy purchase; big large huge; small tiny little; fast quick; allergy allergic; afraid scared fear
terrified; grey gray; postgres postgresql; kubernetes k8s; javascript js; typescript ts; mongodb
mongo; mac macos macbook; authentication auth; documentation docs; holiday vacation; smoke smoker;
leader lead head; booking reservation; depart leave departure; arrive arrival; application app;
licence license licensed; engineer developer programmer; lawyer attorney; born birthday birth; rent
rental; meeting meet; retain retention; cancel cancelled; pay paid payday; appointment appt; defence
defend defense; happy satisfied pleased; unhappy dissatisfied; graduate graduation; deliver
delivery; renew renewal; approve approval; encrypt encryption; guest attendee
"""


def _root(word: str) -> str:
    found = terms(word)
    return found[0].text if found and word.isalpha() else word


_CANONICAL = {
    _root(word): _root(group[0]) for group in map(str.split, _SYNONYMS.split(";")) for word in group
}
# Elsewhere function words, these are one half of a pair of opposites.
_MEANINGFUL = {"before", "after", "above", "below", "must"}
_EMPTY_WORDS = (STOP_WORDS - _MEANINGFUL) | {"'s", ",", ":", "per", "via", "dr", "mr", "mrs", "ms"}


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    root = _root(word)
    return _CANONICAL.get(root, root)


def stems(words: Iterable[str]) -> Stems:
    return frozenset(stem(word) for word in words if word not in _EMPTY_WORDS)


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def stemmed(words: str) -> Stems:
    return frozenset(map(stem, words.split()))
