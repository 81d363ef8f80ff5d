"""A cross-encoder that tells whether one sentence contradicts another, or follows from it."""

import numpy as np
from tokenizers import Truncation

from app.domain.errors import SetupError
from app.domain.learning.network import Matrix
from app.inference.encoder import Encoder
from app.inference.model_files import ModelFiles

_WINDOW = Truncation(max_length=256)
_LABELS = ("contradiction", "entailment", "neutral")


class Entailment:
    def __init__(self, files: ModelFiles) -> None:
        named = {
            name.lower(): int(n)
            for n, name in files.config("config.json").get("id2label", {}).items()
        }
        if named.keys() != {*_LABELS}:
            raise SetupError(
                f"The model in {files.folder} does not tell {', '.join(_LABELS)} apart.",
                "Set RECOLLECT_ENTAILMENT_MODEL to one that was trained for NLI, or to `none`.",
            )
        self._encoder, self._order = Encoder(files), [named[label] for label in _LABELS]

    def verdict(self, premise: str, claim: str) -> Matrix:
        """The log-odds of contradiction and of entailment, each against neither."""
        pair = self._encoder.tokenizer.encode(
            (premise, claim), encode_special_tokens=True, truncation=_WINDOW
        )
        logits = self._encoder.run(pair.ids)[self._order]
        return np.asarray(logits[:2] - logits[2])
