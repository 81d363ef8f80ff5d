"""The labelled sentences that heads are fitted on. `app/inference/data/examples` has the format."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Clause(NamedTuple):
    text: str
    label: str = ""
    topics: tuple[str, ...] = ()
    values: tuple[tuple[str, int], ...] = ()
    """Things that change in its speaker's life, each with the number of the value that it gives."""

    @property
    def is_lasting(self) -> bool:
        return bool(self.topics)

    def replaces(self, earlier: "Clause") -> bool:
        own = dict(self.values)
        return any(own.get(slot, 0) > value for slot, value in earlier.values)


Message = list[Clause]


class Examples(NamedTuple):
    messages: list[Message]
    needs: list[tuple[Clause, Clause | None]]
    """A request with the topics that it touches, and a clause that it depends on."""
    changes: list[tuple[Clause, Clause, bool]]
    """An earlier clause, a later one, and whether that replaces it."""
    lives: list[list[Message]]
    """Each is what one person said, in order."""

    @property
    def all_messages(self) -> list[Message]:
        return [*self.messages, *(message for life in self.lives for message in life)]

    @property
    def clauses(self) -> list[Clause]:
        return [
            *(clause for message in self.all_messages for clause in message),
            *(clause for _, clause in self.needs if clause),
            *(clause for earlier, later, _ in self.changes for clause in (earlier, later)),
        ]


def parse(files: Mapping[str, str]) -> Examples:
    """`files` is by name."""
    found = Examples([], [], [], [])
    for name, text in sorted(files.items()):
        if name.endswith("messages.txt"):
            found.messages.extend(list(map(_clause, lines)) for lines in _blocks(text))
        elif name.endswith("lives.txt"):
            found.lives.extend([*_life(part, found)] for part in f"\n{text}".split("\n---")[1:])
        else:
            for head, _, rest in (x.partition(" | ") for lines in _blocks(text) for x in lines):
                first, _, second = rest.partition(" => ")
                if name.endswith("changes.txt"):
                    found.changes.append((_clause(first), _clause(second), head == "replaces"))
                else:
                    request = Clause(first, topics=() if head == "-" else tuple(head.split(",")))
                    found.needs.append((request, _clause(second) if second else None))
    return found


def _life(text: str, found: Examples) -> Iterator[Message]:
    """Its requests go to `found`."""
    latest = None
    for lines in _blocks(text.partition("\n")[2]):
        message = []
        for clause in map(_clause, lines):
            if clause.label == "?":
                found.needs.append((clause, latest))
            else:
                message.append(clause)
                latest = clause if clause.is_lasting else latest
        yield from filter(None, [message])


def _blocks(text: str) -> Iterator[list[str]]:
    blocks = (block.splitlines() for block in text.split("\n\n"))
    return filter(None, ([line for line in lines if line[:1] not in "#"] for lines in blocks))


def _clause(line: str) -> Clause:
    head, _, text = line.partition(" | ")
    label, *tags = head.replace(",", " ").split()
    values = tuple((tag[1:-1], int(tag[-1])) for tag in tags if tag[0] == "@")
    return Clause(text.strip(), label, tuple(tag for tag in tags if tag[0] != "@"), values)
