"""Teaches the entailment model which statements replace others. It needs PyTorch."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

import click
import numpy as np
import torch
from tokenizers import Tokenizer

from app.domain.knowledge.statements.examples import Clause
from app.domain.knowledge.statements.fitting import Life, texts_of
from app.domain.text.language import is_foreign
from app.inference import statement_heads
from app.inference.entailment import ADAPTER_FILE, tokens_of
from app.inference.model_files import find_model
from app.inference.models import load_embedder
from app.settings import DEFAULT_EMBEDDING_MODEL, DEFAULT_ENTAILMENT_MODEL, Settings
from loadtests.fit.adapter import Adapted
from loadtests.fit.vectors import KeptEmbedder

Pair = tuple[Clause, Clause, bool]

_ROUNDS, _BATCH, _RATE = 2, 24, 6e-4
_SET_ASIDE = 10
"""One life in so many is not learned from, and is scored."""


def read_pairs(settings: Settings) -> tuple[list[Pair], list[Pair]]:
    """Those to learn from, and those set aside."""
    examples, cache_dir = statement_heads.read_examples(), settings.cache_dir
    heads = statement_heads.load(statement_heads.shipped_file(DEFAULT_EMBEDDING_MODEL))
    embedder = KeptEmbedder(load_embedder(DEFAULT_EMBEDDING_MODEL, "int8", cache_dir), cache_dir)
    texts = texts_of(examples)
    by_text = {
        t: chunks[0] for t, chunks in zip(texts, embedder.embed_memories(texts), strict=True)
    }
    embedder.save()
    taught, aside = list(examples.changes), list[Pair]()
    for n, life in enumerate(examples.lives):
        (taught if n % _SET_ASIDE else aside).extend(
            _pairs_in(Life.judged(heads, life, by_text), heads)
        )
    return _english(taught), _english(aside)


def _pairs_in(life: Life, heads: Heads) -> Iterator[Pair]:
    """All that are about one thing, most that the heads suspect, and a few of any kind."""
    rivals, times = life.rivals(), life.records["time"]
    chances = heads.replaces(*life.records[np.array(rivals, int).reshape(-1, 2).T])
    shares = dict(zip(rivals, 0.08 + 2 * chances, strict=True))
    for (a, earlier), (b, later) in combinations(enumerate(life.clauses), 2):
        is_tied = not dict(earlier.values).keys().isdisjoint(dict(later.values))
        if times[a] < times[b] and (is_tied or random.random() < shares.get((a, b), 0.008)):
            yield earlier, later, later.replaces(earlier)


def _english(pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if not is_foreign(f"{pair[0].text} {pair[1].text}")]


def _batches(texts: Sequence[list[int]]) -> Iterator[list[int]]:
    """In random order, each with texts of about one length."""
    order = sorted(range(len(texts)), key=lambda n: len(texts[n]) + 2 * random.random())
    starts = range(0, len(order), _BATCH)
    return (order[start : start + _BATCH] for start in random.sample(starts, len(starts)))


@click.command()
def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    settings = Settings()
    files = find_model(
        DEFAULT_ENTAILMENT_MODEL, "int8", settings.cache_dir, download=True, to_adapt=True
    )
    model, tokenizer = (
        Adapted(files),
        Tokenizer.from_file(files.folder / "tokenizer.json").compile(),
    )
    taught, aside = read_pairs(settings)
    texts, others = (
        [tokens_of(tokenizer, a.text, b.text) for a, b, _ in p] for p in (taught, aside)
    )
    labels, truth = (torch.tensor([float(pair[2]) for pair in p]) for p in (taught, aside))
    click.echo(f"{len(taught)} pairs, of which {labels.sum():.0f} replace; {len(aside)} set aside")

    steps = _ROUNDS * -(-len(texts) // _BATCH)
    optimiser = torch.optim.AdamW(model.learned.values(), _RATE, fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 50, 1 - n / steps))
    for _ in range(_ROUNDS):
        for batch in _batches(texts):
            odds = model.log_odds([texts[n] for n in batch])
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(odds, labels[batch]).backward()
            torch.nn.utils.clip_grad_norm_(model.learned.values(), 1)
            optimiser.step()
            pace.step()
        np.savez_compressed(ADAPTER_FILE, base=files.digest(), **model.arrays())
        flagged = torch.zeros(len(others))
        with torch.no_grad():
            for batch in _batches(others):
                flagged[batch] = (model.log_odds([others[n] for n in batch]) > 0).float()
        right = flagged @ truth
        click.echo(f"Precision {right / flagged.sum():.1%}, recall {right / truth.sum():.1%}")


if __name__ == "__main__":
    main()
