"""Reranking with a local cross-encoder, which reads the query and a text together."""

from collections.abc import Sequence

from tokenizers import Truncation

from app.inference.encoder import Encoder, side_by_side
from app.inference.model_files import ModelFiles

_WINDOW = Truncation(max_length=256)


class CrossEncoder:
    def __init__(self, files: ModelFiles) -> None:
        self._encoder = Encoder(files)

    def log_odds(self, query: str, texts: Sequence[str]) -> list[float]:
        def read(text: str) -> float:
            pair = self._encoder.tokenizer.encode(
                (query, text), encode_special_tokens=True, truncation=_WINDOW
            )
            return float(self._encoder.run(pair.ids, pair.type_ids).ravel()[-1])

        return side_by_side(read, texts)
