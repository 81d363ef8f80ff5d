"""`recollect tombstones`."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import click
from pydantic import ValidationError

from app.cli.direct import own_runtime
from app.cli.output import report
from app.domain.fields import describe
from app.domain.ledger.erasure import Tombstone
from app.services.ledger import tombstones
from app.services.ledger.eraser import BATCH
from app.services.runtime import Runtime


def export_to(file: TextIO) -> None:
    with own_runtime() as runtime:
        file.writelines(f"{stone.model_dump_json()}\n" for stone in tombstones.export_all(runtime))


def replay_from(path: Path) -> None:
    # Read it all once first, so that a bad line stops the replay before it has begun.
    total = sum(1 for _ in read_tombstones(path))
    with own_runtime() as runtime:
        erased = replay_all(runtime, read_tombstones(path))
    report(
        {"tombstones": total, "erased": erased},
        f"Replayed {total} tombstones, and erased {erased} memories.",
    )


def replay_all(runtime: Runtime, stones: Iterable[Tombstone]) -> int:
    remaining, erased = iter(stones), 0
    while batch := list(islice(remaining, BATCH)):
        erased += tombstones.replay(runtime, batch)
    return erased


def read_tombstones(path: Path) -> Iterator[Tombstone]:
    with path.open("rb") as raw:
        # PowerShell's `>` writes UTF-16.
        is_utf_16 = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with path.open(encoding="utf-16" if is_utf_16 else "utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, start=1):
            try:
                if line.strip():
                    yield Tombstone.model_validate_json(line)
            except ValidationError as error:
                raise click.ClickException(
                    f"{path}, line {number}: {describe(error.errors())}"
                ) from None
