"""The labelled sentences that heads are fitted on. `app/inference/data/examples` has the format."""

from collections.abc import Mapping
from typing import NamedTuple


class Clause(NamedTuple):
    text: str
    label: str = ""
    topics: tuple[str, ...] = ()

    @property
    def is_lasting(self) -> bool:
        return bool(self.topics)


class Examples(NamedTuple):
    messages: list[list[Clause]]
    needs: list[tuple[Clause, Clause | None]]
    """A request with the topics that it touches, and a clause that it depends on."""
    changes: list[tuple[Clause, Clause, bool]]
    """An earlier clause, a later one, and whether that replaces it."""

    @property
    def clauses(self) -> list[Clause]:
        return [
            *(clause for message in self.messages for clause in message),
            *(clause for _, clause in self.needs if clause),
            *(clause for earlier, later, _ in self.changes for clause in (earlier, later)),
        ]


def parse(files: Mapping[str, str]) -> Examples:
    """`files` is by name."""
    found = Examples([], [], [])
    for name, text in sorted(files.items()):
        blocks = (
            [x for x in block.splitlines() if x[:1] not in "#"] for block in text.split("\n\n")
        )
        for lines in filter(None, blocks):
            if name.endswith("messages.txt"):
                found.messages.append(list(map(_clause, lines)))
                continue
            for head, _, rest in (line.partition(" | ") for line in lines):
                first, _, second = rest.partition(" => ")
                if name.endswith("changes.txt"):
                    found.changes.append((_clause(first), _clause(second), head == "replaces"))
                else:
                    request = Clause(first, topics=() if head == "-" else tuple(head.split(",")))
                    found.needs.append((request, _clause(second) if second else None))
    return found


def _clause(line: str) -> Clause:
    head, _, text = line.partition(" | ")
    label, *topics = head.replace(",", " ").split()
    return Clause(text.strip(), label, tuple(topics))
