"""What the service needs of a reranker."""

from collections.abc import Sequence
from typing import Protocol


class Reranker(Protocol):
    def log_odds(self, query: str, texts: Sequence[str]) -> list[float]:
        """How likely each text is to answer the query. Raises `Unavailable`."""
