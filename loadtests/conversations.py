"""Evaluation files: conversations with questions, one to a line. See docs/benchmarks.md."""

import gzip
import io
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from app.domain.fields import Prose, Time, describe

_BYTE_ORDER_MARKS = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
_GZIP = b"\x1f\x8b"
# LoCoMo's fifth category asks about the wrong person, so its evidence answers nothing.
_UNSCORED_CATEGORY = "5"


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)


class Turn(_Lenient):
    text: Prose
    session: str | None = None
    speaker: str | None = None
    role: str | None = None
    at: Time | None = None

    def as_memory(self, scope: str) -> dict[str, Any]:
        """A turn with only text is a stand-alone fact."""
        fields = {
            "type": "message" if self.session or self.speaker or self.role else None,
            "session_id": self.session,
            "speaker": self.speaker,
            "role": self.role,
            "occurred_at": self.at and self.at.isoformat(),
        }
        return {"scope": scope, "content": self.text} | {k: v for k, v in fields.items() if v}


class Question(_Lenient):
    question: Prose
    evidence: list[int]
    answer: str | None = None
    category: str = ""
    asked_at: Time | None = None
    stale: list[int | str] = []
    """The turns with an old value or, in a life, its words."""
    before: list[Turn] = []
    """The turns just before it, in a new session."""

    @property
    def is_scored(self) -> bool:
        return bool(self.evidence) and self.category != _UNSCORED_CATEGORY


class Conversation(_Lenient):
    id: str
    turns: list[Turn]
    questions: list[Question]
    links: list[tuple[int, int]] = []
    """The indexes of a cause and of its effect."""

    @model_validator(mode="after")
    def _evidence_names_turns(self) -> Self:
        for question in self.questions:
            if not all(0 <= index < len(self.turns) for index in question.evidence):
                raise ValueError(f"evidence {question.evidence} is not all among the turns")
        return self

    def now(self, question: Question) -> datetime | None:
        return question.asked_at or next((t.at for t in reversed(self.turns) if t.at), None)


class UnreadableFile(Exception):
    pass


def read_conversations(path: Path) -> list[Conversation]:
    try:
        data = path.read_bytes()
        data = gzip.decompress(data) if data.startswith(_GZIP) else data
        text = data.decode(_BYTE_ORDER_MARKS.get(data[:2], "utf-8-sig"))
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise UnreadableFile(f"{path}: {error}") from None
    conversations = []
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        try:
            if line.strip():
                conversations.append(Conversation.model_validate_json(line))
        except ValidationError as error:
            raise UnreadableFile(f"{path}, line {number}: {describe(error.errors())}") from None
    return conversations
