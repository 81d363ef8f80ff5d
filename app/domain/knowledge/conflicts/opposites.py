"""Pairs of words that cannot both be true of one thing."""

from app.domain.knowledge.conflicts.stems import Stems, stem

_PAIRS = """
like / dislike; enabled active / disabled inactive; online / offline; open / closed shut; public /
private; allow / forbid forbidden prohibit ban deny block disallow; require / optional; accept
approve confirm / reject decline deny refuse cancel; pass succeed success / fail failure; agree /
disagree; support favour / oppose; trust / distrust; include / exclude; win / lose; true / false;
yes / no; hot warm / cold cool; big / small; fast / slow; high / low; long / short; tall / short;
early / late; easy simple / hard difficult complex; cheap affordable / expensive; good great
excellent / bad terrible awful poor; happy / sad miserable; rich / poor; old / young; light / dark;
heavy / light; loud noisy / quiet; clean / dirty messy; full / empty; wet / dry; strong / weak; safe
/ dangerous; alive / dead; healthy / sick ill; awake / asleep; present / absent; free available /
busy; free / paid; introvert / extrovert; optimist / pessimist; shy / outgoing; brief concise short
terse / detailed verbose long lengthy; formal / casual; polite / rude; remote remotely / onsite
on-site office; indoor indoors / outdoor outdoors; inside / outside; before / after; above / below;
left / right; ahead / behind; positive / negative; better / worse; increase rise / decrease fall;
ascending / descending; manual manually / automatic automatically automated; synchronous sync /
asynchronous async; stateful / stateless; mutable / immutable; work / broken; stable reliable /
flaky; valid / expired; permanent / temporary; internal / external; employed / retired; male /
female; strict / lenient; calm relaxed / anxious nervous stressed; interesting exciting / boring;
comfortable / uncomfortable; supported / deprecated; aisle / window; spicy / mild; profit / loss;
near close / far; owl / lark; rent / owner; senior / junior; happy / disappointed frustrated upset
angry; like / avoid; optimistic hopeful / pessimistic; complete done end resolved / pending ongoing
outstanding; open / resolved fixed; paid / overdue; profitable / loss-making; vacant / occupied;
tidy neat / messy; thick / thin; wide / narrow; deep / shallow; soft / firm hard; sweet / bitter
sour; fresh / stale; bright / dim dark; visible shown / hidden; encrypted / plaintext; writable
editable / read-only; open-source / proprietary closed-source; punctual / late; generous / stingy;
confident / insecure; frugal / extravagant; helpful useful / useless; guilty / innocent; urban /
rural; liberal / conservative; introverted / extroverted outgoing; growing / shrinking; surplus /
deficit; opt-in / opt-out; in-person / virtual remote remotely online; grant / revoke deny; active /
archived suspended paused; older / younger; taller / shorter; bigger larger / smaller; faster /
slower; higher / lower; earlier / later; paid / unpaid
"""
_SIDES = [
    (frozenset(map(stem, one.split())), frozenset(map(stem, other.split())))
    for one, other in (pair.split("/") for pair in _PAIRS.split(";"))
]
_OPPOSITES: dict[str, Stems] = {}
for _side, _other in (*_SIDES, *(pair[::-1] for pair in _SIDES)):
    for _word in _side:
        _OPPOSITES[_word] = _OPPOSITES.get(_word, frozenset()) | _other
_PREFIXES = ("un", "in", "im", "ir", "dis", "non", "non-")
_SHORTEST_ROOT = 4


def are_opposite(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    is_prefixed = len(short) >= _SHORTEST_ROOT and any(long == p + short for p in _PREFIXES)
    return is_prefixed or b in _OPPOSITES.get(a, ())
