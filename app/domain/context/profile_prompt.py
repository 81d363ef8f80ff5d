"""A profile as text for a prompt."""

from collections.abc import Mapping, Sequence
from typing import Literal
from uuid import UUID

from app.domain.context.formats import Format
from app.domain.context.packing import Packed, Packer
from app.domain.knowledge.profile import Profile
from app.domain.memories.detail import Cited
from app.domain.memory import Memory
from app.domain.text.token_counts import Counter

Template = Literal["identity", "user"]

_HEADINGS: dict[Template, tuple[str, str, str, str, str]] = {
    "identity": (
        "Who you are",
        "In short",
        "What you are like",
        "Your history",
        "What mattered to you",
    ),
    "user": (
        "About the user",
        "In short",
        "What they are like",
        "Their history",
        "What matters to them",
    ),
}


def render_profile(
    profile: Profile,
    cited: Mapping[UUID, Memory],
    template: Template,
    format: Format,
    budget: int,
    counter: Counter,
) -> Packed:
    title, *sections = _HEADINGS[template]
    packer = Packer(sections, format, budget, counter, title=title)
    if profile.themes:
        themes = ", ".join(theme.theme for theme in profile.themes)
        packer.offer_text(sections[0], f"Recurring themes: {themes}.", keep_free=budget * 3 // 4)
    shown: set[str] = set()
    parts: tuple[Sequence[Cited], ...] = (profile.traits, profile.milestones, profile.mattered_most)
    for section, items in zip(sections[1:], parts, strict=True):
        for item in items:
            if item.text not in shown:
                packer.offer_part(section, cited[item.memory_id], item.text)
            shown.add(item.text)
    return packer.finish()
