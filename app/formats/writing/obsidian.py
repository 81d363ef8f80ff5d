"""An Obsidian vault as a zip: a note for each memory and each entity, linked to one another."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import regex
import yaml

from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.graph.claims import Mention
from app.domain.memory import Memory
from app.domain.text.escaping import inert, one_line
from app.formats.writing.markdown import quoted

_NOT_FOR_A_NAME = regex.compile(r"[^\p{L}\p{N}\p{M}]+")
_NAME_CHARACTERS = 40
_OPENING = "---\nexported_by: recollect\n"


class Note(NamedTuple):
    memory: Memory
    mentions: Sequence[Mention]
    links: Sequence[tuple[str, UUID]]
    """How it is linked, and to which memory."""


def vault(notes: Iterable[Note]) -> Iterator[bytes]:
    """A memory's file is named by its chain, so that a correction replaces it."""
    sink, entities = _Sink(), set()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
        for note in notes:
            archive.writestr(f"memories/{note.memory.chain_id}.md", _memory_note(note))
            for mention in note.mentions:
                if mention.entity not in entities:
                    entities.add(mention.entity)
                    archive.writestr(
                        f"{_entity_path(mention)}.md", f"{_OPENING}---\n{quoted(mention.name)}\n"
                    )
            yield sink.take()
    yield sink.take()


def _memory_note(note: Note) -> str:
    memory = note.memory
    shown = {
        "id",
        "title",
        "type",
        "status",
        "domain",
        "speaker",
        "subject",
        "session_id",
        "occurred_at",
        "importance",
        "tags",
    }
    properties = {
        name: value
        for name, value in memory.model_dump(mode="json", include=shown).items()
        if value
    }
    if memory.day(memory.occurred_at) != memory.occurred_at.date():
        # The same instant, written so that it starts with the day that it was in the scope.
        properties["occurred_at"] = memory.occurred_at.astimezone(
            ZoneInfo(memory.timezone)
        ).isoformat()
    links = [f"- mentions [[{_entity_path(mention)}]]" for mention in note.mentions]
    links += (f"- {inert(one_line(how))} [[memories/{chain_id}]]" for how, chain_id in note.links)
    # In double quotes a line break is an escape, so no value can end the front matter.
    front = yaml.safe_dump(properties, allow_unicode=True, default_style='"', width=10**9)
    return (
        f"{_OPENING}{front}---\n{quoted(memory.content)}\n"
        + "".join(f"\n{link}" for link in links)
        + "\n" * bool(links)
    )


def _entity_path(mention: Mention) -> str:
    name = _NOT_FOR_A_NAME.sub(" ", entity_key(mention.name))[:_NAME_CHARACTERS].strip()
    return f"entities/{name} {mention.entity & 0xFFFFFF:06x}".replace("/ ", "/")


class _Sink(io.RawIOBase):
    def __init__(self) -> None:
        self._waiting = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: object) -> int:
        assert isinstance(data, bytes | bytearray)
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self._waiting = bytes(self._waiting), bytearray()
        return taken
