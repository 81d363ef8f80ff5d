"""Fitting heads to an embedding model, in about a minute once its vectors are at hand."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, compress, repeat
from typing import NamedTuple, Self

import numpy as np

from app.domain.index.records import Records, Vectors
from app.domain.index.statements import GIST, TOPICS, TRAITS
from app.domain.knowledge.statements.change import closest
from app.domain.knowledge.statements.clauses import gaps
from app.domain.knowledge.statements.examples import Clause, Examples, Message
from app.domain.knowledge.statements.heads import Heads, closeness, in_context, pair_numbers, spread
from app.domain.learning.features import wording
from app.domain.learning.network import Matrix, Network
from app.domain.text.sentences import sentence_spans

_UNKNOWN = float("nan")
_ABOUT_THE_PAST = "past"
_SHARPNESS, _PULL = 10, 0.3
_SEEMS_TO_LAST = 40


def texts_of(examples: Examples) -> list[str]:
    """Those that `fit` needs vectors for."""
    clauses = (*examples.clauses, *(request for request, _ in examples.needs))
    return list(dict.fromkeys(clause.text for clause in clauses))


def fit(examples: Examples, by_text: Mapping[str, Vectors]) -> Heads:
    def vectors(clauses: Sequence[Clause]) -> Vectors:
        return np.array([by_text[clause.text] for clause in clauses], np.float32)

    def fit_clauses(some: Examples) -> Network:
        # A request's topics are those that it touches. It has none of its own.
        requests = (one for n, (one, _) in enumerate(some.needs) if n % 2 or not one.topics)
        clauses = [*some.clauses, *(Clause(request.text) for request in requests)]
        befores = [_before(m, n) for m in some.all_messages for n in range(len(m))]
        wordings = [
            in_context(c.text, b) for c, b in zip(clauses, chain(befores, repeat("")), strict=False)
        ]
        labels = np.array(list(map(_labels, clauses)), np.float32)
        return Network.fit(spread(vectors(clauses)), wordings, labels, units=256, rounds=6)

    needs = [*examples.needs, *((c, None) for c in examples.clauses[::3] if c.label == "S")]
    requests = [request for request, _ in needs]
    labels = np.array([_need_labels(*pair) for pair in needs], np.float32)
    wordings = [wording(request.text) for request in requests]
    request = Network.fit(spread(vectors(requests)), wordings, labels, units=256, rounds=14)

    lasting = vectors([clause for clause in examples.clauses if clause.is_lasting])
    to_gist = np.zeros((lasting.shape[1], GIST), np.float32)
    main = np.linalg.eigh(lasting.T @ lasting)[1][:, ::-1][:, :GIST]
    to_gist[:, : main.shape[1]] = main
    asked, needed = zip(*((a, b) for a, b in examples.needs if b), strict=True)
    to_probe = fit_probe(vectors(asked), vectors(needed) @ to_gist, to_gist)

    # Changes are learned from heads that have not seen them, and so are as unsure as in use.
    blind = fit_clauses(examples._replace(changes=[], lives=[]))
    heads = Heads(_fit_breaks(examples), blind, request, blind, to_gist, to_probe)
    return heads._replace(
        clause=fit_clauses(examples), change=_fit_change(heads, examples, by_text)
    )


class Life(NamedTuple):
    """Its clauses that last, or seem to."""

    clauses: list[Clause]
    records: Records
    """The `time` of each is the number of its message."""

    @classmethod
    def judged(cls, heads: Heads, life: Sequence[Message], by_text: Mapping[str, Vectors]) -> Self:
        said = [(n, c, _before(m, k)) for n, m in enumerate(life) for k, c in enumerate(m)]
        vectors = np.array([by_text[clause.text] for _, clause, _ in said], np.float32)
        records = heads.judge(vectors, [(clause.text, before) for _, clause, before in said])
        records["time"] = [n for n, _, _ in said]
        kept = (records["lasting"] > _SEEMS_TO_LAST) | [c.is_lasting for _, c, _ in said]
        return cls([*compress((clause for _, clause, _ in said), kept)], records[kept])

    def rivals(self) -> list[tuple[int, int]]:
        """The places of the earlier and the later, in the pairs that a write would compare."""
        times = self.records["time"]
        lines = enumerate(closeness(self.records, self.records))
        return [(a, b) for b, line in lines for a in closest(line, times < times[b]).tolist()]


def _before(message: Message, place: int) -> str:
    return " ".join(clause.text for clause in message[:place])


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


def fit_probe(asked: Vectors, gists: Matrix, to_gist: Matrix) -> Matrix:
    """From the plain cosine, a little way towards what picks each request's clause from all."""
    start = _SHARPNESS * to_gist
    shift, pace = np.zeros_like(start), np.zeros_like(start)
    # Steps are scaled by the curvature, since a fixed one diverges where vectors crowd together.
    curvature = np.linalg.eigvalsh(np.cov(gists.T)).max() * asked.T @ asked
    scale = np.linalg.inv(curvature + _PULL * np.eye(len(start))).astype(np.float32)
    for _ in range(25):
        odds = asked @ (start + shift) @ gists.T
        chances = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        pace = 0.8 * pace + scale @ (asked.T @ (chances @ gists - gists) + _PULL * shift)
        shift -= pace
    return np.asarray(start + shift)


def _fit_breaks(examples: Examples) -> Network:
    """Each message is also read as if dictated, with no capitals or punctuation."""
    wordings, labels = [], []
    typed = [[clause.text for clause in message] for message in examples.all_messages]
    dictated = [[t.lower().strip(",.;:!?") for t in parts] for parts in typed if len(parts) > 1]
    for parts in (*typed, *dictated):
        text = " ".join(parts)
        ends = {end - 1 for end in accumulate(len(part) + 1 for part in parts)}
        for start, stop in sentence_spans(text):
            for (end, _), around in gaps(text, start, stop):
                wordings.append(around)
                labels.append([end in ends])
    nothing = np.zeros((len(labels), 0), np.float32)
    return Network.fit(nothing, wordings, np.array(labels, np.float32), units=1, rounds=4)


def _fit_change(heads: Heads, examples: Examples, by_text: Mapping[str, Vectors]) -> Network:
    def judged(clauses: Sequence[Clause]) -> Records:
        vectors = np.array([by_text[clause.text] for clause in clauses], np.float32)
        return heads.judge(vectors, [(clause.text, "") for clause in clauses])

    earlier, later, replaces = zip(*examples.changes, strict=True)
    numbers, labels = [pair_numbers(judged(earlier), judged(later))], list(replaces)
    for life in (Life.judged(heads, own, by_text) for own in examples.lives):
        pairs = life.rivals()
        labels += [life.clauses[b].replaces(life.clauses[a]) for a, b in pairs]
        numbers.append(pair_numbers(*life.records[np.array(pairs, int).reshape(-1, 2).T]))
    wanted = np.array(labels, np.float32)[:, None]
    return Network.fit(np.vstack(numbers), [[]] * len(labels), wanted, units=64, rounds=12)
