"""Loads conversations through the HTTP API and scores recall beside two baselines."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import click
import httpx
from tqdm import tqdm

from loadtests.baselines import Bm25, most_recent_first
from loadtests.conversations import Conversation, Question, Turn, UnreadableFile, read_conversations
from loadtests.measures import HEADINGS, Measures, average, measure
from loadtests.service import scratch_service

RECOLLECT, BM25, MOST_RECENT = "Recollect", "BM25", "Most recent first"
_BATCH = 100
_ENOUGH_FOR_FIVE_SESSIONS = 200


@dataclass(frozen=True)
class Scored:
    category: str
    by_ranking: dict[str, Measures]


def load(client: httpx.Client, scope: str, turns: Sequence[Turn]) -> dict[str, list[int]]:
    """Store turns, and return their indexes by memory id. Repeated facts share an id."""
    indexes = defaultdict(list)
    for start in range(0, len(turns), _BATCH):
        batch = [turn.as_memory(scope) for turn in turns[start : start + _BATCH]]
        answer = client.post("/v1/memories/batch", json={"memories": batch}).raise_for_status()
        for index, result in enumerate(answer.json()["results"], start):
            if result["outcome"] == "rejected":
                raise click.ClickException(f"Turn {index} was rejected: {result['reason']}")
            if result["memory"]:
                indexes[result["memory"]["id"]].append(index)
    return indexes


def ask(
    client: httpx.Client, scope: str, conversation: Conversation, question: Question, **options: Any
) -> Any:
    now = conversation.now(question)
    request = {"scope": scope, "query": question.question, "now": now and now.isoformat()}
    settings = {"abstain": False, "reinforce": False} | options
    return client.post("/v1/recall", json=request | settings).raise_for_status().json()


def score(client: httpx.Client, conversation: Conversation, **options: Any) -> Iterator[Scored]:
    scope, turns = f"eval-{uuid4()}", conversation.turns
    indexes = load(client, scope, turns)
    bm25, newest = Bm25(turns), most_recent_first(turns)

    def recalled(question: Question, limit: int) -> list[int]:
        results = ask(client, scope, conversation, question, limit=limit, **options)["results"]
        if strays := [r["memory"]["id"] for r in results if r["memory"]["id"] not in indexes]:
            raise click.ClickException(f"Recall returned memories from another scope: {strays}")
        return [index for result in results for index in indexes[result["memory"]["id"]]]

    for question in conversation.questions:
        if question.is_scored:
            # The top ten are those of a default request; a longer list only adds sessions.
            ranking = recalled(question, 10)
            if len({turns[index].session or index for index in ranking}) < 5:
                ranking += recalled(question, _ENOUGH_FOR_FIVE_SESSIONS)[10:]
            rankings = {RECOLLECT: ranking, BM25: bm25.rank(question.question), MOST_RECENT: newest}
            measured = {n: measure(turns, question.evidence, r) for n, r in rankings.items()}
            yield Scored(question.category, measured)


def summary(scored: Sequence[Scored], ranking: str) -> Measures:
    return average([item.by_ranking[ranking] for item in scored])


def report(scored: Sequence[Scored]) -> None:
    def row(label: str, cells: Sequence[float | str]) -> None:
        texts = (cell if isinstance(cell, str) else f"{cell:.1f}" for cell in cells)
        click.echo(f"{label:<34}" + "".join(f"{text:>20}" for text in texts))

    row(f"{len(scored)} questions", HEADINGS)
    for ranking in (RECOLLECT, BM25, MOST_RECENT):
        row(ranking, summary(scored, ranking))
    categories = sorted({item.category for item in scored})
    for category in categories if len(categories) > 1 else ():
        own = [item for item in scored if item.category == category]
        click.echo(f"\nCategory {category} ({len(own)})")
        for ranking in (RECOLLECT, BM25):
            row(f"  {ranking}", summary(own, ranking))


@click.command()
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--model",
    default=lambda: os.environ.get("RECOLLECT_EMBEDDING_MODEL", ""),
    help="The embedding model. `none` runs on keywords alone.",
)
def main(data: Path, model: str) -> None:
    """Score recall on the conversations in DATA, in a service that is thrown away afterwards."""
    try:
        conversations = read_conversations(data)
    except UnreadableFile as error:
        raise click.ClickException(str(error)) from None
    total = sum(question.is_scored for c in conversations for question in c.questions)
    if not total:
        raise click.ClickException(f"{data} has no question with evidence.")
    with scratch_service(embedding_model=model) as service, service.client() as client:
        scores = (item for conversation in conversations for item in score(client, conversation))
        scored = list(tqdm(scores, total=total, unit="question", mininterval=1))
    report(scored)


if __name__ == "__main__":
    main()
