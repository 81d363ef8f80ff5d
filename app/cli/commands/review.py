"""Spaced repetition."""

from typing import Any
from uuid import UUID

import click

from app.cli import options as option
from app.cli.client import connect
from app.cli.group import Group
from app.cli.options import options
from app.cli.output import fields, report, table

review = Group("review", help="Review memories by spaced repetition.")


@review.command()
@click.option("--now", metavar="TIME", help="The time to judge by.")
@option.limit
def due(**query: Any) -> None:
    """List what is due, the longest overdue first."""
    page = connect().page("/srs/due", scope=options().scope, **query)
    said = {"about": "memory.subject", "content": "memory.content"}
    report(page, table(page["items"], id="memory_id", due="due_at", **said))


@review.command()
@click.argument("memory_id", type=click.UUID, required=False)
@click.option("--min-importance", type=float, help="Enrol all that are at least this important.")
def enrol(memory_id: UUID | None, min_importance: float | None) -> None:
    """Put a memory, or all important ones, under review."""
    if (memory_id is None) == (min_importance is None):
        raise click.UsageError("Give either MEMORY_ID or --min-importance.")
    if memory_id:
        answer = connect().post("/srs/cards", memory_id=memory_id)
    else:
        scope = options().scope
        answer = connect().post("/srs/cards/batch", scope=scope, min_importance=min_importance)
    report(answer, fields(answer))


@review.command()
@option.memory_id
@click.argument("quality", type=click.IntRange(0, 5))
def grade(**grading: Any) -> None:
    """Record a review, from 0 (forgotten) to 5 (perfect)."""
    card = connect().post("/srs/reviews", **grading)
    report(card, fields(card))


COMMANDS = (review,)
