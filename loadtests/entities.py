"""Scores entity and relation extraction: `python -m loadtests.entities FILE [--held-out]`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import click
from pydantic import BaseModel

from app.domain.knowledge.entities.extract import extract
from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.entities.relations import SYMMETRIC
from app.domain.text.speakers import USER


class Entity(BaseModel):
    name: str
    kind: str


class Example(BaseModel):
    text: str
    speaker: str | None = None
    entities: list[Entity]
    relations: list[tuple[str, str, str]]


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    labelled: int = 0

    def add(self, found: Iterable[object], labelled: Iterable[object]) -> None:
        ours, theirs = set(found), set(labelled)
        self.right += len(ours & theirs)
        self.found += len(ours)
        self.labelled += len(theirs)

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.labelled, 1)


@dataclass
class Scores:
    names: Tally = field(default_factory=Tally)
    kinds: Tally = field(default_factory=Tally)
    """Only over the names that were both found and labelled."""
    relations: Tally = field(default_factory=Tally)


def read(data: Path, *, held_out: bool) -> list[Example]:
    """Odd lines, counted from 1, are held out."""
    lines = data.read_bytes().splitlines()[0 if held_out else 1 :: 2]
    return [Example.model_validate_json(line) for line in lines]


def score(examples: Iterable[Example]) -> Scores:
    scores = Scores()
    for example in examples:
        result = extract(example.text, example.speaker)
        found = {entity_key(entity.name): entity.kind for entity in result.entities}
        labelled = {entity_key(entity.name): entity.kind for entity in example.entities}
        selves = {USER, entity_key(example.speaker or USER)}
        scores.names.add(found.keys() - selves, labelled.keys() - selves)
        both = (found.keys() & labelled.keys()) - selves
        scores.kinds.add(((k, found[k]) for k in both), ((k, labelled[k]) for k in both))
        scores.relations.add(map(_keyed, result.relations), map(_keyed, example.relations))
    return scores


def _keyed(relation: tuple[str, str, str]) -> tuple[str, ...]:
    subject, label, target = relation
    ends = [entity_key(subject), entity_key(target)]
    return label, *(sorted(ends) if label in SYMMETRIC else ends)


@click.command()
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--held-out", is_flag=True, help="Score the odd lines, not the even ones.")
def main(data: Path, held_out: bool) -> None:
    scores = score(read(data, held_out=held_out))
    for label, tally in (("Entities", scores.names), ("Relations", scores.relations)):
        click.echo(
            f"{label}: precision {tally.precision:.1%} of {tally.found}, "
            f"recall {tally.recall:.1%} of {tally.labelled}"
        )
    click.echo(f"Kinds: accuracy {scores.kinds.precision:.1%} of {scores.kinds.found}")


if __name__ == "__main__":
    main()
