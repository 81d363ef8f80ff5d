"""Embeddings from an endpoint that speaks OpenAI's protocol."""

from collections.abc import Sequence

import numpy as np

from app.domain.index.records import Vectors, unit
from app.inference.embedder import centre, chunk_spans
from app.inference.endpoint import Endpoint

# The endpoint's tokenizer is unknown. This many bytes fit a window of 512 tokens in any script.
_CHUNK_BYTES = 1000
# The most that Text Embeddings Inference takes by default.
_INPUTS_PER_REQUEST = 32
_MAX_DIMENSIONS = 4000


class EndpointEmbedder:
    def __init__(self, url: str, model: str, api_key: str | None, seconds: float) -> None:
        url = url.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        self._endpoint = Endpoint("embedding", url, api_key, seconds)
        self._model = model
        self._dimensions: int | None = None
        self._dimensions = self._request(["dimensions"]).shape[1]
        self.name = f"{model}@endpoint-{self._dimensions}"
        self.multilingual, self.symmetric = False, True

    def embed_memories(self, texts: Sequence[str]) -> list[Vectors]:
        chunked = [_chunks(text) for text in texts]
        inputs = [chunk for chunks in chunked for chunk in chunks]
        vectors = iter(
            vector
            for start in range(0, len(inputs), _INPUTS_PER_REQUEST)
            for vector in self._request(inputs[start : start + _INPUTS_PER_REQUEST])
        )
        return [np.array([next(vectors) for _ in chunks]) for chunks in chunked]

    def embed_query(self, text: str) -> Vectors:
        return centre(self.embed_memories([text])[0])

    def _request(self, inputs: list[str]) -> Vectors:
        response = self._endpoint.post({"model": self._model, "input": inputs})
        try:
            items = sorted(response.json()["data"], key=lambda item: item.get("index", 0))
            vectors = np.array([item["embedding"] for item in items], np.float32)
            count, dimensions = vectors.shape
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self._endpoint.failure("did not answer with embeddings") from None
        if count != len(inputs) or not np.isfinite(vectors).all():
            raise self._endpoint.failure("answered with missing or broken embeddings")
        if not 0 < dimensions <= _MAX_DIMENSIONS or self._dimensions not in (None, dimensions):
            expected = self._dimensions or f"at most {_MAX_DIMENSIONS}"
            raise self._endpoint.failure(f"answered with {dimensions} dimensions, not {expected}")
        return unit(vectors)


def _chunks(text: str) -> list[str]:
    window = _CHUNK_BYTES * len(text) // len(text.encode())
    return [text[start:end] for start, end in chunk_spans(len(text), window)]
