"""A model behind an HTTP endpoint."""

import weakref
from typing import Any

import httpx

from app.domain.errors import Unavailable


class Endpoint:
    def __init__(self, purpose: str, url: str, api_key: str | None) -> None:
        self._purpose, self._url = purpose, url
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx.Timeout(30, connect=5),
        )
        weakref.finalize(self, self._client.close)

    def post(self, body: dict[str, Any]) -> httpx.Response:
        try:
            response = self._client.post(self._url, json=body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.failure(f"cannot be reached ({type(error).__name__})") from None
        if response.status_code != 200:
            raise self.failure(f"answered {response.status_code}")
        return response

    def failure(self, how: str) -> Unavailable:
        """Never pass it the response's body, which may quote users' text."""
        return Unavailable(f"The {self._purpose} endpoint {how}.")
