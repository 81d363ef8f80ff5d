import tempfile
from pathlib import Path

import click

from loadtests.bench import footprint, importing, ingest, latency, lengths, maintenance, peer
from loadtests.bench.workload import Workload
from loadtests.conversations import UnreadableFile, read_conversations
from loadtests.service import serving

PARTS = ("footprint", "maintenance", "import", "latency", "lengths", "ingest", "mem0", "others")


@click.command()
@click.argument("data", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
@click.option("--size", "sizes", multiple=True, type=click.IntRange(1), default=latency.SIZES)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="A data folder to keep, so that the next run need not fill its scopes.",
)
def main(
    data: tuple[Path, ...], parts: tuple[str, ...], sizes: tuple[int, ...], keep: Path | None
) -> None:
    """Benchmark the service over HTTP, on the text and the questions in the DATA files."""
    try:
        workload = Workload([c for path in data for c in read_conversations(path)])
    except UnreadableFile as error:
        raise click.ClickException(str(error)) from None
    if "footprint" in parts:
        footprint.run(workload)
    if "maintenance" in parts:
        maintenance.run(workload)
    if "import" in parts:
        importing.run(workload)
    with tempfile.TemporaryDirectory() as scratch, serving(keep or Path(scratch)) as service:
        alone = latency.run(service, workload, sizes) if {"latency", "others"} & {*parts} else {}
        if "lengths" in parts:
            lengths.run(service, workload)
        if "ingest" in parts:
            ingest.run(service, workload)
        for size in sizes if "mem0" in parts else ():
            # It would take mem0 over half an hour to store the largest.
            if size <= 10_000:
                peer.run(service, workload, size)
        if "others" in parts:
            latency.among_others(service, workload, alone)


main()
