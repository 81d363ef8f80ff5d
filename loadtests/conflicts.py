"""Scores conflict detection over HTTP, on labelled pairs: `python -m loadtests.conflicts FILE`."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click
from pydantic import BaseModel

from loadtests.service import scratch_service


class Pair(BaseModel):
    a: str
    b: str
    conflict: bool
    kind: str


@click.command()
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(data: Path) -> None:
    flagged: dict[bool, dict[str, list[bool]]] = {True: defaultdict(list), False: defaultdict(list)}
    with scratch_service(embedding_model="none") as service, service.client() as client:
        for n, pair in enumerate(map(Pair.model_validate_json, data.read_bytes().splitlines())):
            batch = [{"scope": str(n), "content": content} for content in (pair.a, pair.b)]
            answer = client.post("/v1/memories/batch", json={"memories": batch}).raise_for_status()
            flagged[pair.conflict][pair.kind].append(bool(answer.json()["results"][1]["conflicts"]))
    for label, by_kind in (("Conflicts caught", flagged[True]), ("Others flagged", flagged[False])):
        every = [outcome for own in by_kind.values() for outcome in own]
        kinds = ", ".join(f"{kind} {sum(own)}/{len(own)}" for kind, own in sorted(by_kind.items()))
        click.echo(f"{label}: {fmean(every):.1%} of {len(every)} ({kinds})")


if __name__ == "__main__":
    main()
