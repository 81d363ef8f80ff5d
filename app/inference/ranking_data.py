"""The two data files that ranking rests on. `loadtests/fit` rebuilds them."""

from pathlib import Path

import numpy as np
from pydantic import ValidationError

from app.domain.errors import SetupError
from app.domain.recall.weights import Weights
from app.domain.text.lexicon import Lexicon

WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.json"
LEXICON_FILE = WEIGHTS_FILE.with_name("related_words.npz")


def load_lexicon() -> Lexicon:
    with np.load(LEXICON_FILE) as arrays:
        stems = arrays["stems"].astype(str).tolist()
        return Lexicon(stems, arrays["neighbours"], arrays["closeness"])


def load_weights(file: Path) -> Weights:
    try:
        return Weights.model_validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        raise SetupError(
            f"The ranking weights in {file} cannot be read: {error}",
            "Rebuild them with `make weights`, or unset RECOLLECT_RANKING_WEIGHTS.",
        ) from None
