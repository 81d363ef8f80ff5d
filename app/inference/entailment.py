"""An entailment model, adapted to tell whether a later statement leaves an earlier one untrue."""

from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Truncation

from app.domain.errors import SetupError
from app.inference.encoder import Encoder
from app.inference.model_files import ModelFiles
from app.settings import DEFAULT_ENTAILMENT_MODEL

ADAPTER_FILE = Path(__file__).with_name("data") / "entailment_adapter.npz"
"""Corrections to its weights, which `loadtests.fit.changes` makes."""

_WINDOW = Truncation(max_length=256)


def tokens_of(tokenizer: Any, earlier: str, later: str) -> list[int]:
    pair = tokenizer.encode((earlier, later), encode_special_tokens=True, truncation=_WINDOW)
    return list(pair.ids)


class Entailment:
    def __init__(self, files: ModelFiles) -> None:
        with np.load(ADAPTER_FILE) as saved:
            adapter = dict(saved)
        if adapter.pop("base") != files.digest():
            raise SetupError(
                f"The model in {files.folder} is not the one that was adapted to judge changes.",
                f"Set RECOLLECT_ENTAILMENT_MODEL to a copy of {DEFAULT_ENTAILMENT_MODEL}, "
                "or to `none`.",
            )
        self._encoder = Encoder(files, adapter)

    def replaces(self, earlier: str, later: str) -> float:
        """In log-odds."""
        return float(self._encoder.run(tokens_of(self._encoder.tokenizer, earlier, later))[0])
