"""A response that streams models, one to a line."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from fastapi.responses import StreamingResponse
from pydantic import BaseModel

_LINES_PER_CHUNK = 500


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"

    @classmethod
    def of(cls, items: Iterator[BaseModel]) -> Self:
        def chunk() -> str:
            return "".join(
                f"{item.model_dump_json()}\n" for item in islice(items, _LINES_PER_CHUNK)
            )

        return cls(iter(chunk, ""))
