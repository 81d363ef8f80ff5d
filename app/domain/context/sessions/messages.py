"""Chat messages, in OpenAI's and Anthropic's shapes, as turns."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from app.domain.draft import Draft
from app.domain.errors import Invalid
from app.domain.fields import describe

_TEXT_PARTS = ("text", "input_text", "output_text", "refusal")
# A model's reasoning is no part of the conversation, and is often signed or encrypted.
_LEFT_OUT = ("thinking", "redacted_thinking", "reasoning")


class _Open(BaseModel):
    """Providers add fields all the time, so unknown ones are ignored."""

    model_config = ConfigDict(strict=True)


class Function(_Open):
    name: str
    arguments: str = ""


class ToolCall(_Open):
    id: str | None = None
    function: Function


class Part(_Open):
    type: str
    text: str | None = None
    refusal: str | None = None
    id: str | None = None
    name: str | None = None
    input: Any = None
    tool_use_id: str | None = None
    content: Any = None


class Message(_Open):
    role: str
    content: str | list[Part] | None = None
    name: str | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None
    function_call: Function | None = None
    tool_call_id: str | None = None
    occurred_at: str | float | None = None


def as_draft(given: object, **fields: object) -> Draft:
    """One turn for each message. Tool calls are spelled out, and their ids kept in `metadata`."""
    try:
        message = Message.model_validate(given)
        parts = message.content if isinstance(message.content, list) else []
        calls = [(c.id, c.function.name, c.function.arguments) for c in message.tool_calls or ()]
        calls += [
            (p.id, p.name or "", _compact(p.input)) for p in parts if p.type.endswith("tool_use")
        ]
        calls += [(None, f.name, f.arguments) for f in filter(None, [message.function_call])]
        answered = [message.tool_call_id, *(part.tool_use_id for part in parts)]
        metadata = {
            "tool_calls": [{"id": id, "name": name} for id, name, _ in calls],
            "tool_call_ids": list(filter(None, answered)),
        }
        lines = [*_texts(message.content), message.refusal]
        lines += (f"Called {name}({arguments})" for _, name, arguments in calls)
        # What a tool printed must never pass for the user's own words.
        is_result = any(part.tool_use_id for part in parts)
        content = "\n".join(line for line in lines if line and line.strip())
        if not (content or metadata["tool_call_ids"]):
            raise Invalid("content: has no text and no tool call, so there is nothing to store")
        return Draft.model_validate(
            fields
            | {
                "content": content or "(no output)",
                "type": "message",
                "role": "tool" if is_result else message.role,
                "speaker": message.name,
                "occurred_at": message.occurred_at,
                "metadata": {name: value for name, value in metadata.items() if value},
            }
        )
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None


def _texts(content: object, depth: int = 0) -> Iterator[str | None]:
    if isinstance(content, str):
        yield content
    for item in content if isinstance(content, list) and depth < 2 else ():
        part = Part.model_validate(item)
        if part.type in _TEXT_PARTS:
            yield part.text or part.refusal
        elif part.tool_use_id:
            yield from _texts(part.content, depth + 1)
        elif part.type not in _LEFT_OUT and not part.type.endswith("tool_use"):
            yield f"[{part.type}]"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
