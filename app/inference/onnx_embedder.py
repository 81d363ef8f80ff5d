"""Embeddings from a local model."""

import re
from collections.abc import Sequence

import numpy as np

from app.domain.index.records import Vectors, unit
from app.inference.embedder import centre, chunk_spans
from app.inference.encoder import Encoder, side_by_side
from app.inference.model_files import ModelFiles

# Attention costs the square of the length, and one fact fades in a longer chunk.
_LONGEST_WINDOW = 256
_E5 = re.compile(r"\be5\b", re.IGNORECASE)


class OnnxEmbedder:
    def __init__(self, source: str, files: ModelFiles) -> None:
        self.name = f"{source}@{files.digest()}"
        self.multilingual = False
        self._encoder = Encoder(files)
        self._first_token_pooling = files.config("1_Pooling/config.json").get(
            "pooling_mode_cls_token", False
        )
        self._query_prefix, self._memory_prefix = map(self._encoder.tokens, _prompts(source, files))
        self.symmetric = self._query_prefix == self._memory_prefix
        self._opening, self._closing = self._special_tokens()
        self._window = min(
            files.config("sentence_bert_config.json").get("max_seq_length")
            or self._encoder.saved_max_length
            or files.config("config.json").get("max_position_embeddings", _LONGEST_WINDOW),
            _LONGEST_WINDOW,
        )

    def embed_memories(self, texts: Sequence[str]) -> list[Vectors]:
        return side_by_side(lambda text: self._embed(text, self._memory_prefix), texts)

    def embed_query(self, text: str) -> Vectors:
        return centre(self._embed(text, self._query_prefix))

    def _embed(self, text: str, prefix: list[int]) -> Vectors:
        """One chunk a run: padding texts to a common length is slower than this."""
        tokens, opening = self._encoder.tokens(text), self._opening + prefix
        room = self._window - len(opening) - len(self._closing)
        pooled = [
            self._pool(self._encoder.run(opening + tokens[start:end] + self._closing))
            for start, end in chunk_spans(len(tokens), room)
        ]
        return unit(np.array(pooled))

    def _pool(self, output: Vectors) -> Vectors:
        if output.ndim == 1:
            return output
        pooled: Vectors = output[0] if self._first_token_pooling else output.mean(axis=0)
        return pooled

    def _special_tokens(self) -> tuple[list[int], list[int]]:
        """What the tokenizer puts before and after a text, such as `[CLS]` and `[SEP]`."""
        bare, wrapped = self._encoder.tokens("a"), self._encoder.tokenizer.encode("a").ids
        start = wrapped.index(bare[0])
        return wrapped[:start], wrapped[start + len(bare) :]


def _prompts(source: str, files: ModelFiles) -> tuple[str, str]:
    """What the model expects before a query and before a passage."""
    prompts = files.config("config_sentence_transformers.json").get("prompts") or {}
    if not any(prompts.values()) and _E5.search(source):
        return "query: ", "passage: "
    return prompts.get("query", ""), prompts.get("document") or prompts.get("passage", "")
