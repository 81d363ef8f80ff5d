"""Fits the heads that ship: for the default model, the multilingual one, and wording alone."""

import click
import numpy as np

from app.inference import statement_heads
from app.inference.models import load_embedder
from app.settings import DEFAULT_EMBEDDING_MODEL, MULTILINGUAL_EMBEDDING_MODEL, Settings
from loadtests.fit.vectors import KeptEmbedder

SHIPPED = ("none", DEFAULT_EMBEDDING_MODEL, MULTILINGUAL_EMBEDDING_MODEL)


def fit(source: str) -> None:
    settings, examples = Settings(), statement_heads.read_examples()
    if source == "none":
        heads = statement_heads.fit(
            examples, lambda texts: [np.zeros((1, 0), np.float32)] * len(texts)
        )
    else:
        embedder = KeptEmbedder(
            load_embedder(source, "int8", settings.cache_dir), settings.cache_dir
        )
        heads = statement_heads.fit(examples, embedder.embed_memories)
        embedder.save()
    statement_heads.save(heads, statement_heads.shipped_file(source))


@click.command()
@click.argument("models", nargs=-1, type=click.Choice(SHIPPED))
def main(models: tuple[str, ...]) -> None:
    for source in models or SHIPPED:
        fit(source)


if __name__ == "__main__":
    main()
