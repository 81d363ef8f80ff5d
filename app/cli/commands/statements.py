"""What is true of someone, in their own words."""

from typing import Any
from uuid import UUID

import click

from app.cli import options as option
from app.cli.client import connect
from app.cli.group import Group
from app.cli.options import options
from app.cli.output import fields, report, table

statements = Group("statements", help="List and correct what is known of someone.")


@statements.command("list")
@click.option("--about", help="user, a speaker's or a subject's name, or other.")
@click.option("--kind", type=click.Choice(["fact", "preference", "constraint", "plan"]))
@click.option("--topic", help="Such as location, job or allergy.")
@click.option("--include-outdated", is_flag=True, help="Add the outdated and the dismissed.")
@option.as_of
@option.limit
def list_statements(**query: Any) -> None:
    """List the statements that hold."""
    page = connect().page("/statements", scope=options().scope, **query)
    state = {"state": "state"} if query["include_outdated"] else {}
    labels = {"about": "about", "kind": "kind", "topics": "topics", **state}
    report(page, table(page["items"], id="id", when="stated_at", **labels, text="text"))


@statements.command("set")
@click.argument("statement_id", type=click.UUID)
@click.argument("state", type=click.Choice(["current", "outdated", "dismissed"]))
@option.user_requested
def set_state(statement_id: UUID, state: str, user_requested: bool | None) -> None:
    """Say that a statement holds, no longer does, or never did."""
    body = {"state": state, "user_requested": bool(user_requested)}
    statement = connect().send("PATCH", f"/statements/{statement_id}", body=body)
    report(statement, fields(statement))


COMMANDS = (statements,)
