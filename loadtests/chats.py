"""Recall and context as a chat assistant asks for them: over HTTP, with default settings."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any
from uuid import uuid4

import click
import httpx

from loadtests.conversations import Conversation, Question, read_conversations
from loadtests.evaluate import load, settle
from loadtests.fit.sets import mixed, with_unmentioned
from loadtests.measures import Outcomes, report
from loadtests.service import scratch_service


def outcomes(client: httpx.Client, chat: Conversation) -> Outcomes:
    indexes = load(client, scope := str(uuid4()), chat.turns)
    settle(client, scope)

    def ask(route: str, question: Question, **fields: Any) -> Any:
        now = chat.now(question)
        body = {"scope": scope, "query": question.question, "now": now and now.isoformat()}
        body |= {"reinforce": False, **fields}  # type: ignore[dict-item]
        return client.post(f"/v1/{route}", json=body).raise_for_status().json()

    def turns(ids: Iterator[str]) -> list[int]:
        return [index for id in ids for index in indexes.get(id, ())]

    for question in (q for q in chat.questions if q.is_scored or not q.evidence):
        session = {"session_id": str(uuid4())} if question.before else {}
        before = [
            turn.model_copy(update={"session": session["session_id"]}) for turn in question.before
        ]
        added = load(client, scope, before)
        recalled = ask("recall", question, **session)
        yield f"Refused: {'' if question.evidence else 'un'}answerable", bool(recalled["abstained"])
        if evidence := set(question.evidence):
            found = turns(result["memory"]["id"] for result in recalled["results"])
            shown = turns(ask("context", question, **session)["memory_ids"])
            yield "Evidence in the top ten", len(evidence.intersection(found)) / len(evidence)
            yield "Evidence first", not evidence.isdisjoint(found[:1])
            yield "Evidence in 1,500 tokens", len(evidence.intersection(shown)) / len(evidence)
            if question.stale:
                values = [n for n in found if n in evidence or n in question.stale]
                yield "The newer value is first", bool(values) and values[0] not in question.stale
        for id in added:
            client.delete(f"/v1/memories/{id}").raise_for_status()


@click.command()
@click.argument("data", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--unmentioned", is_flag=True, help="Also ask about subjects that never come up.")
@click.option(
    "--among",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Put a conversation from this file into each scope too.",
)
def main(data: tuple[Path, ...], unmentioned: bool, among: Path | None) -> None:
    """Each DATA file holds conversations with questions."""
    with scratch_service() as service, service.client() as client:
        for file in data:
            chats = read_conversations(file)
            if among:
                chats = list(map(mixed, chats, cycle(read_conversations(among))))
            click.echo(file.name)
            asked = map(with_unmentioned, chats) if unmentioned else chats
            report(outcome for chat in asked for outcome in outcomes(client, chat))


if __name__ == "__main__":
    main()
