"""Fitting heads to an embedding model, in about a minute once its vectors are at hand."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np

from app.domain.index.records import Records, Vectors
from app.domain.index.statements import GIST, TOPICS, TRAITS
from app.domain.knowledge.statements.clauses import gaps
from app.domain.knowledge.statements.examples import Clause, Examples
from app.domain.knowledge.statements.heads import Heads, closeness, in_context, pair_numbers, spread
from app.domain.learning.features import wording
from app.domain.learning.network import Matrix, Network
from app.domain.text.sentences import sentences

_UNKNOWN = float("nan")
_ABOUT_THE_PAST = "past"
_SHARPNESS = 10
_CROWD = 60


def texts_of(examples: Examples) -> list[str]:
    """Those that `fit` needs vectors for."""
    clauses = (*examples.clauses, *(request for request, _ in examples.needs))
    return list(dict.fromkeys(clause.text for clause in clauses))


def fit(examples: Examples, by_text: Mapping[str, Vectors]) -> Heads:
    def vectors(clauses: Sequence[Clause]) -> Vectors:
        return np.array([by_text[clause.text] for clause in clauses], np.float32)

    clauses = examples.clauses
    befores = [" ".join(c.text for c in m[:n]) for m in examples.messages for n in range(len(m))]
    befores += [""] * (len(clauses) - len(befores))
    wordings = [in_context(c.text, before) for c, before in zip(clauses, befores, strict=True)]
    labels = np.array(list(map(_labels, clauses)), np.float32)
    clause = Network.fit(spread(vectors(clauses)), wordings, labels, units=256, rounds=12)

    needs = [*examples.needs, *((c, None) for c in clauses[::3] if c.label == "S")]
    requests = [request for request, _ in needs]
    labels = np.array([_need_labels(*pair) for pair in needs], np.float32)
    wordings = [wording(request.text) for request in requests]
    request = Network.fit(spread(vectors(requests)), wordings, labels, units=256, rounds=30)

    lasting = vectors([clause for clause in clauses if clause.is_lasting])
    to_gist = np.zeros((lasting.shape[1], GIST), np.float32)
    main = np.linalg.eigh(lasting.T @ lasting)[1][:, ::-1][:, :GIST]
    to_gist[:, : main.shape[1]] = main
    asked, needed = zip(*((a, b) for a, b in examples.needs if b), strict=True)
    to_probe = _fit_probe(vectors(asked), vectors(needed) @ to_gist, to_gist)

    heads = Heads(_fit_breaks(examples), clause, request, clause, to_gist, to_probe)
    earlier, later, replaces = zip(*examples.changes, strict=True)
    a, b = (
        heads.judge(vectors(side), [wording(c.text) for c in side]) for side in (earlier, later)
    )
    bystanders = a[list(_bystanders(earlier, later, a, b))]
    numbers = np.vstack([pair_numbers(a, b), pair_numbers(bystanders, b)])
    labels = np.array([*replaces, *[False] * len(b)], np.float32)[:, None]
    return heads._replace(change=Network.fit(numbers, [[]] * len(labels), labels, 64, rounds=20))


def _labels(clause: Clause) -> list[float]:
    if not clause.is_lasting:
        return [0, *[_UNKNOWN] * (len(TRAITS) - 1 + len(TOPICS))]
    label = clause.label
    kinds = (label[0].upper() == kind for kind in "CPL")
    leanings = (sign in label if {*label} & {*"+-~"} else _UNKNOWN for sign in "-~")
    return [
        1,
        *kinds,
        label[0].islower(),
        "*" in label,
        *leanings,
        *(t in clause.topics for t in TOPICS),
    ]


def _need_labels(request: Clause, needed: Clause | None) -> list[float]:
    touched = needed.topics if needed else request.topics
    topics = (0.6 * (t in request.topics) + 0.4 * (t in touched) for t in TOPICS)
    has_topics = bool({*request.topics} - {_ABOUT_THE_PAST})
    known = topics if has_topics else [_UNKNOWN] * len(TOPICS)
    return [bool(request.topics), _ABOUT_THE_PAST in request.topics, *known]


def _fit_probe(asked: Vectors, gists: Matrix, to_gist: Matrix) -> Matrix:
    """From the plain cosine, a little way towards what picks each request's clause from all."""
    start = _SHARPNESS * to_gist
    shift, pace = np.zeros_like(start), np.zeros_like(start)
    for _ in range(40):
        odds = asked @ (start + shift) @ gists.T
        chances = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        pace = 0.9 * pace + asked.T @ (chances @ gists - gists) + 0.3 * shift
        shift -= 0.15 * pace
    return np.asarray(start + shift)


def _fit_breaks(examples: Examples) -> Network:
    """Each message is also read as if dictated, with no capitals or punctuation."""
    wordings, labels = [], []
    typed = [[clause.text for clause in message] for message in examples.messages]
    dictated = [[t.lower().strip(",.;:!?") for t in parts] for parts in typed if len(parts) > 1]
    for parts in (*typed, *dictated):
        text, stop = " ".join(parts), 0
        ends = {end - 1 for end in accumulate(len(part) + 1 for part in parts)}
        for sentence in sentences(text):
            stop = (start := text.index(sentence, stop)) + len(sentence)
            for (end, _), around in gaps(text, start, stop):
                wordings.append(around)
                labels.append([end in ends])
    nothing = np.zeros((len(labels), 0), np.float32)
    return Network.fit(nothing, wordings, np.array(labels, np.float32), units=1, rounds=4)


def _bystanders(
    earlier: Sequence[Clause], later: Sequence[Clause], a: Records, b: Records
) -> Iterator[int]:
    """For each later clause, the one in a crowd that only looks as if it shared its topic."""
    random = np.random.default_rng(0)
    for n, clause in enumerate(later):
        crowd = random.permutation(len(a))[:_CROWD]
        crowd = crowd[np.argsort(-closeness(a[crowd], b[n : n + 1])[:, 0])]
        others = (int(m) for m in crowd if earlier[m].topics[:1] != clause.topics[:1])
        yield next(others, int(crowd[-1]))
