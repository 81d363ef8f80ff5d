"""A session as text for a prompt: while it runs, and for the one that follows it."""

from collections.abc import Mapping, Sequence
from typing import Literal
from uuid import UUID

from app.domain.context.formats import Format
from app.domain.context.packing import Packed, Packer
from app.domain.context.request import PINNED, RULES
from app.domain.context.sessions.summary import SessionSummary
from app.domain.memories.detail import text_at
from app.domain.memory import Memory
from app.domain.text.token_counts import Counter

BriefingFormat = Literal[Format, "claude_md", "agents_md"]

LATEST_READ, NOTABLE_READ = 200, 100
"""However long a session is, its working view reads no more turns than these."""

_EARLIER, _LATEST = "Earlier, in short", "Latest turns"
_SHARE_FOR_EARLIER = 0.35
_FILE_TITLES = {"claude_md": "CLAUDE.md", "agents_md": "AGENTS.md"}
_LAST_SESSION = {
    "request": "Last session: request",
    "next_steps": "Last session: next steps",
    "completed": "Last session: completed",
    "learned": "Last session: learned",
}
_DECISIONS, _TASKS = "Decisions", "Tasks"
SECTIONS = (_EARLIER, _LATEST, *_LAST_SESSION.values(), _DECISIONS, _TASKS)
TITLES = ("Briefing", *_FILE_TITLES.values())
"""A block that comes back in a turn is known by these."""


def working_view(
    latest: Sequence[Memory],
    notable: Sequence[Memory],
    format: Format,
    budget: int,
    counter: Counter,
) -> Packed:
    """The latest turns whole, after extracts of the most important earlier ones.

    `latest` is newest first, and `notable` most important first.
    """

    def pack(keep_free: int) -> Packer:
        packer = Packer((_EARLIER, _LATEST), format, budget, counter)
        for n, turn in enumerate(latest):
            if not packer.offer(_LATEST, turn, may_shorten=n == 0, keep_free=keep_free * (n > 0)):
                break
        return packer

    packer = pack(0)
    if any(turn.id not in packer.included for turn in (*latest, *notable)):
        packer = pack(int(_SHARE_FOR_EARLIER * budget))
        for n, turn in enumerate(notable):
            if not packer.is_repeat(turn):
                packer.offer(_EARLIER, turn, text_at(turn, "abstract"), may_shorten=n == 0)
    return packer.finish()


def briefing(
    standing: Mapping[str, Sequence[Memory]],
    last: SessionSummary | None,
    cited: Mapping[UUID, Memory],
    format: BriefingFormat,
    budget: int,
    counter: Counter,
) -> Packed:
    """`standing` has the `pinned` memories, the `rules`, the `decisions` and the `tasks`."""
    packer = Packer(
        (PINNED, RULES, *_LAST_SESSION.values(), _DECISIONS, _TASKS),
        "markdown" if format in ("claude_md", "agents_md") else format,
        budget,
        counter,
        title=_FILE_TITLES.get(format, "Briefing"),
    )
    for section, name in ((PINNED, "pinned"), (RULES, "rules")):
        for memory in standing[name]:
            packer.offer(section, memory, may_shorten=section == PINNED, keep_free=budget // 3)
    headings = {**_LAST_SESSION, "decisions": _DECISIONS} if last else {}
    for heading, section in headings.items():
        found = getattr(last, heading)
        for item in found if isinstance(found, list) else filter(None, [found]):
            packer.offer_part(section, cited[item.memory_id], item.text)
    for section, name in ((_DECISIONS, "decisions"), (_TASKS, "tasks")):
        for memory in standing[name]:
            packer.offer(section, memory, text_at(memory, "abstract"))
    return packer.finish()
