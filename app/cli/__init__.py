"""The `recollect` command. Each command imports what it needs, so that `--help` is quick."""

import os
from pathlib import Path
from typing import Any, TextIO

import click

from app.domain.errors import SetupError, Unavailable


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Unavailable) as error:
            raise click.ClickException(str(error)) from None
        except PermissionError as error:
            raise click.ClickException(
                f"{error.filename} cannot be used: {error.strerror}.\nFix: Run as its owner, or "
                "set RECOLLECT_DATA_DIR and RECOLLECT_CACHE_DIR to folders that you can write to."
            ) from None


@click.group(cls=_Commands)
@click.version_option(package_name="recollect")
def main() -> None:
    """Long-term memory for AI agents.

    Settings come from RECOLLECT_* variables, or from a .env file in this folder.
    """
    # numpy's products here are small, and its idle threads would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.option("--workers", default=1, type=click.IntRange(1), help="Processes that take requests.")
def serve(host: str, port: int, workers: int) -> None:
    """Run the service. With no settings, it runs its own Postgres."""
    from app.cli.serve import run_service

    run_service(host, port, workers)


@main.command()
def worker() -> None:
    """Run background jobs, without the HTTP service."""
    from app.cli.worker import run_worker

    run_worker()


@main.command()
def migrate() -> None:
    """Bring the database up to date."""
    from app import startup
    from app.settings import load_settings

    settings = load_settings()
    with startup.database_url(settings, share=True) as url:
        startup.prepare_database(settings, url)
    click.echo("The database is up to date.")


@main.command()
def doctor() -> None:
    """Check the set-up and migrate, ending with a trial write and recall."""
    from app.cli.doctor import examine

    raise SystemExit(0 if examine() else 1)


@main.group()
def tombstones() -> None:
    """Carry every tenant's erasures over to a restored backup."""


@tombstones.command()
@click.argument("file", type=click.File("w", atomic=True), default="-")
def export(file: TextIO) -> None:
    """Write the ids of all that was erased to FILE, as JSON Lines."""
    from app.cli.tombstones import export_to

    export_to(file)


@tombstones.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def replay(file: Path) -> None:
    """Erase again all that FILE names. It is safe to repeat."""
    from app.cli.tombstones import replay_from

    replay_from(file)
