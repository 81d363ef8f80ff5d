"""A model behind an HTTP endpoint, which is not waited for again and again once it is down."""

import threading
import time
import weakref
from typing import Any

import httpx
from pydantic_core import to_json

from app.domain.errors import Unavailable

_REST_SECONDS = 5
_BYTES_A_SECOND = 1000
_FIRST_CALL_SECONDS = 30
"""A server may have to load its model."""


class Endpoint:
    def __init__(self, purpose: str, url: str, api_key: str | None, seconds: float) -> None:
        """A call may take `seconds`, and one more for each kilobyte."""
        self._purpose, self._url, self._seconds = purpose, url, seconds
        key = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        self._client = httpx.Client(headers={"Content-Type": "application/json", **key})
        weakref.finalize(self, self._client.close)
        self._least_seconds = _FIRST_CALL_SECONDS
        self._deciding = threading.Lock()
        self._resting_until: float | None = None

    def post(self, body: dict[str, Any]) -> httpx.Response:
        content = to_json(body)
        seconds = max(self._seconds + len(content) / _BYTES_A_SECOND, self._least_seconds)
        self._least_seconds = 0
        self._refuse_while_resting(seconds)
        try:
            timeout = httpx.Timeout(seconds, connect=min(seconds, 5))
            response = self._client.post(self._url, content=content, timeout=timeout)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            raise self.failure(f"cannot be reached ({type(error).__name__})") from None
        self._resting_until = None
        if response.status_code != 200:
            raise self.failure(f"answered {response.status_code}")
        return response

    def failure(self, how: str) -> Unavailable:
        """Never pass it the response's body, which may quote users' text."""
        return Unavailable(f"The {self._purpose} endpoint {how}.")

    def _refuse_while_resting(self, seconds: float) -> None:
        """After the rest one call tries it, and the others go on being refused meanwhile."""
        with self._deciding:
            if (until := self._resting_until) is None:
                return
            if time.monotonic() < until:
                raise self.failure("could not be reached a moment ago")
            self._resting_until = time.monotonic() + seconds
