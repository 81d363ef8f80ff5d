"""Embeddings from an endpoint that speaks OpenAI's protocol."""

import weakref
from collections.abc import Sequence

import httpx
import numpy as np

from app.domain.errors import SetupError, Unavailable
from app.domain.index import Vectors
from app.inference.embedder import centre, chunk_spans, unit

# The endpoint's tokenizer is unknown. This many bytes fit a window of 512 tokens in any script.
_CHUNK_BYTES = 1000
_INPUTS_PER_REQUEST = 64
_MAX_DIMENSIONS = 4000


class EndpointEmbedder:
    def __init__(self, url: str, model: str, api_key: str | None) -> None:
        self._url = url.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        self._model = model
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx.Timeout(30, connect=5),
        )
        weakref.finalize(self, self._client.close)
        self._dimensions: int | None = None
        try:
            self._dimensions = self._request(["dimensions"]).shape[1]
        except Unavailable as error:
            raise SetupError(
                str(error),
                "Check RECOLLECT_EMBEDDING_URL (such as https://api.openai.com/v1), "
                "RECOLLECT_EMBEDDING_API_KEY and RECOLLECT_EMBEDDING_MODEL.",
            ) from None
        self.name = f"{model}@endpoint-{self._dimensions}"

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
        # No error repeats the response's body, which may quote the input.
        try:
            response = self._client.post(self._url, json={"model": self._model, "input": inputs})
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _failed(f"cannot be reached ({type(error).__name__})") from None
        if response.status_code != 200:
            raise _failed(f"answered {response.status_code}")
        try:
            items = sorted(response.json()["data"], key=lambda item: item.get("index", 0))
            vectors = np.array([item["embedding"] for item in items], np.float32)
            count, dimensions = vectors.shape
        except (AttributeError, KeyError, TypeError, ValueError):
            raise _failed("did not answer with embeddings") from None
        if count != len(inputs) or not np.isfinite(vectors).all():
            raise _failed("answered with missing or broken embeddings")
        if not 0 < dimensions <= _MAX_DIMENSIONS or self._dimensions not in (None, dimensions):
            expected = self._dimensions or f"at most {_MAX_DIMENSIONS}"
            raise _failed(f"answered with {dimensions} dimensions, not {expected}")
        return unit(vectors)


def _chunks(text: str) -> list[str]:
    window = _CHUNK_BYTES * len(text) // len(text.encode())
    return [text[start:end] for start, end in chunk_spans(len(text), window)]


def _failed(how: str) -> Unavailable:
    return Unavailable(f"The embedding endpoint {how}.")
