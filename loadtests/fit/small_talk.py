"""Fits the small-talk gate, and prints how it does on examples that it was not fitted on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product
from random import Random
from typing import NamedTuple
from zlib import crc32

import click
import numpy as np

from app.domain.learning.network import Network
from app.domain.memories import small_talk
from app.domain.memories.small_talk import Phrase, SmallTalk, phrases, runs_of, strangeness
from app.inference.small_talk_data import FOLDER, save_small_talk
from app.inference.statement_heads import read_examples

# Whether it says something, and whether it could answer a question.
_LABELS = {
    "courtesies": (0, 0),
    "fragments": (0, 0),
    "answers": (0, 1),
    "facts": (1, np.nan),
    "small-talk clauses": (0, np.nan),
    "lasting clauses": (1, np.nan),
}
_FOLDS = 5
_UNITS, _ROUNDS = 16, 30
_JOINED = 2000
_SUBJECTS = {("i",), ("we",), ("he",), ("she",), ("they",)}
# Added to the log-odds, since a lost fact or answer costs more than kept filler.
_CAUTION = (1.5, 1.0)


class Example(NamedTuple):
    text: str
    kind: str
    pattern: str
    """What it was spelt out from. Examples of one pattern are held out together."""


class Row(NamedTuple):
    phrase: Phrase
    labels: tuple[float, float]


def read() -> list[Example]:
    written = [
        Example(text, file.stem, pattern)
        for file in sorted(FOLDER.glob("*.txt"))
        for line in file.read_text("utf-8").splitlines()
        if not line.startswith("#")
        for pattern in line.split(" | ")
        for text in _spelt_out(pattern)
    ]
    return written + [
        Example(text, "lasting clauses" if topics else "small-talk clauses", text)
        for text, label, topics, _ in dict.fromkeys(read_examples().clauses)
        if topics or label == "S"
    ]


def fit(examples: Sequence[Example]) -> SmallTalk:
    filler, facts = _rows(examples)
    runs = Counter(run for row in filler for n in (2, 3) for run in set(runs_of(row.phrase, n)))
    rows = [*filler, *facts, *_joined(filler, facts)]
    numbers = [strangeness(row.phrase, runs) for row in rows]
    # Each filler once more, as strange as it would be had it not been among the examples.
    shared = {run for run, count in runs.items() if count > 1}
    numbers += [strangeness(row.phrase, shared) for row in filler]
    rows += filler
    network = Network.fit(
        np.array(numbers, np.float32),
        [small_talk.features(row.phrase) for row in rows],
        np.array([row.labels for row in rows], np.float32),
        _UNITS,
        _ROUNDS,
    )
    network.outer_bias[:] += _CAUTION
    return SmallTalk(network, runs)


def _spelt_out(pattern: str) -> Iterator[str]:
    parts = re.split(r"\{(.*?)\}", pattern)
    choices = (part.split("/") if n % 2 else [part] for n, part in enumerate(parts))
    return map("".join, product(*choices))


def _rows(examples: Sequence[Example]) -> tuple[list[Row], list[Row]]:
    """Filler, and the facts that come close enough to it to teach something."""
    filler: dict[Phrase, Row] = {}
    facts: dict[Phrase, Row] = {}
    borrowed = []
    for text, kind, _ in examples:
        row = Row(tuple(chain.from_iterable(phrases(text))), _LABELS[kind])
        if kind == "small-talk clauses":
            borrowed.append(row)
        elif 0 < len(row.phrase) <= small_talk.LONGEST_FILLER:
            (facts if row.labels[0] else filler).setdefault(row.phrase, row)
    # The clauses bring no words of their own: "Ha, yes, meatballs" is small talk only in its place.
    known = set(chain.from_iterable(filler))
    for row in borrowed:
        if row.phrase and known.issuperset(row.phrase) and row.phrase not in facts:
            filler.setdefault(row.phrase, row)
    close = [row for row in facts.values() if len(set(row.phrase) - known) <= 1]
    return list(filler.values()), close


def _joined(filler: Sequence[Row], facts: Sequence[Row]) -> Iterator[Row]:
    """Filler and facts with a word or two of filler around them, as people type without stops."""
    random = Random(0)
    # Alone, a subject is a false start. Before another word it makes a sentence.
    filler = [row for row in filler if row.phrase not in _SUBJECTS]
    short = [row for row in filler if len(row.phrase) == 1]
    for others in (short, filler, facts, facts) * _JOINED:
        parts = [random.choice(others), *random.choices(short, k=random.choice((1, 1, 2)))]
        random.shuffle(parts)
        joined, labels = zip(*parts, strict=True)
        yield Row(tuple(chain(*joined)), tuple(np.max(labels, axis=0)))


@click.command()
def main() -> None:
    examples = read()
    folds = [crc32(example.pattern.encode()) % _FOLDS for example in examples]
    kept: Counter[str] = Counter()
    for held in range(_FOLDS):
        model = fit([e for e, fold in zip(examples, folds, strict=True) if fold != held])
        own = (e for e, fold in zip(examples, folds, strict=True) if fold == held)
        kept.update(e.kind for e in own if model.substance(e.text) >= 0.5)
    for kind, count in Counter(example.kind for example in examples).items():
        click.echo(f"Of {count} {kind}, {kept[kind] / count:.1%} kept when held out")
    save_small_talk(fit(examples))


if __name__ == "__main__":
    main()
