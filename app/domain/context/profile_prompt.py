"""A profile as text for a prompt."""

from collections.abc import Sequence
from typing import Literal

from app.domain.context.formats import Format
from app.domain.context.packing import Packed, Packer
from app.domain.index.statements import kind_of
from app.domain.knowledge.profile import Subject, by_topic, most_telling
from app.domain.knowledge.statements.statement import Said
from app.domain.text.token_counts import Counter

Template = Literal["identity", "user"]

HEADINGS: dict[Template, tuple[str, str, str]] = {
    "identity": ("Who you are", "What you keep to", "What you are like"),
    "user": ("About the user", "What to respect", "What they are like"),
}


def render_profile(
    current: Sequence[Said], subject: Subject, format: Format, budget: int, counter: Counter
) -> Packed:
    """The most telling are chosen, and then shown by topic."""
    title, *sections = HEADINGS["identity" if subject.owner == "agent" else "user"]

    def packed(statements: Sequence[Said]) -> tuple[Packer, list[Said]]:
        packer = Packer(sections, format, budget, counter, title=title)
        return packer, [
            said
            for said in statements
            if packer.offer_excerpt(
                sections[kind_of(said.record) != "constraint"], said.memory, said.span
            )
        ]

    own = most_telling(s for s in current if subject.owns(s.memory) and subject.is_about(s))
    return packed(sorted(packed(own)[1], key=by_topic))[0].finish()
