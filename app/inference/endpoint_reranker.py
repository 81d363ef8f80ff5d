"""Reranking by an endpoint that speaks Cohere's protocol."""

from collections.abc import Sequence

import numpy as np

from app.inference.endpoint import Endpoint

_LEAST_CHANCE = 1e-5


class EndpointReranker:
    def __init__(self, url: str, model: str, api_key: str | None, seconds: float) -> None:
        self._endpoint = Endpoint("rerank", url, api_key, seconds)
        self._model = model

    def log_odds(self, query: str, texts: Sequence[str]) -> list[float]:
        body = {"model": self._model, "query": query, "documents": texts, "top_n": len(texts)}
        response = self._endpoint.post(body)
        try:
            by_index = {r["index"]: r["relevance_score"] for r in response.json()["results"]}
            scores = np.array([float(by_index[index]) for index in range(len(texts))])
        except (KeyError, TypeError, ValueError):
            raise self._endpoint.failure("did not answer with a score for each text") from None
        if not np.isfinite(scores).all():
            raise self._endpoint.failure("answered with broken scores")
        # Cohere's scores are chances. Some servers that follow it give log-odds already.
        if ((scores >= 0) & (scores <= 1)).all():
            chances = scores.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
            scores = np.log(chances / (1 - chances))
        return list(map(float, scores))
