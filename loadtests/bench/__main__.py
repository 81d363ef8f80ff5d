from pathlib import Path

import click

from loadtests.bench import footprint
from loadtests.bench.workload import Workload
from loadtests.conversations import UnreadableFile, read_conversations


@click.command()
@click.argument("data", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(data: tuple[Path, ...]) -> None:
    """Benchmark the service over HTTP, on the text and the questions in the DATA files."""
    try:
        workload = Workload([c for path in data for c in read_conversations(path)])
    except UnreadableFile as error:
        raise click.ClickException(str(error)) from None
    footprint.run(workload)


main()
