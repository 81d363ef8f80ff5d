"""Counting tokens as a language model would."""

import logging
import threading
import time
from pathlib import Path

from tokenizers import Tokenizer

from app.domain.errors import SetupError
from app.domain.text.token_counts import BYTES, Counter
from app.inference.model_files import find_tokenizer

log = logging.getLogger(__name__)

_RETRY_SECONDS = 600


class Tokenizers:
    """Fetches and loads the configured tokenizer on first use."""

    def __init__(self, source: str, cache_dir: Path) -> None:
        self._source, self._cache_dir = source, cache_dir
        self._loading = threading.Lock()
        self._counter = BYTES
        self._next_try = float("inf") if source == BYTES.name else time.monotonic()

    def counter(self) -> Counter:
        """Until the tokenizer can be had, bytes are counted: no model makes more tokens of them."""
        with self._loading:
            if time.monotonic() >= self._next_try:
                try:
                    self._counter, self._next_try = self._load(), float("inf")
                except SetupError as error:
                    log.warning("%s\nBudgets are counted in bytes meanwhile.", error)
                    self._next_try = time.monotonic() + _RETRY_SECONDS
        return self._counter

    def _load(self) -> Counter:
        file = find_tokenizer(self._source, self._cache_dir)
        try:
            tokenizer = Tokenizer.from_file(file)
            tokenizer.padding = tokenizer.truncation = None
            compiled = tokenizer.compile()
        except Exception as error:
            raise SetupError(f"{file} could not be loaded: {error}", "Replace it.") from None

        def count(text: str) -> int:
            # `<|endoftext|>` in a user's text is plain text.
            return len(
                compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
            )

        return Counter(self._source, count)
