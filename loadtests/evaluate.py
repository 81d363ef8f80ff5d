"""Loads conversations through the HTTP API and scores recall beside two baselines."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Any
from uuid import uuid4

import click
import httpx
from tqdm import tqdm

from app.domain.lifecycle.maintenance import PASSES
from loadtests.answers import Answered, model_settings, report_answers, score_answers
from loadtests.baselines import Bm25, most_recent_first
from loadtests.conversations import Conversation, Question, Turn, UnreadableFile, read_conversations
from loadtests.fit.sets import FOLDS, mixed, with_unmentioned
from loadtests.lifecycle import maintain_for_a_year
from loadtests.measures import HEADINGS, NO_TURN, Measures, average, measure, print_row
from loadtests.service import scratch_service

RECOLLECT, BM25, MOST_RECENT = "Recollect", "BM25", "Most recent first"
_BATCH = 100
_ENOUGH_FOR_FIVE_SESSIONS = 200


@dataclass(frozen=True)
class Scored:
    category: str
    by_ranking: dict[str, Measures]
    """Empty for a question that has no answer."""
    abstained: bool
    """Whether recall abstains when it is allowed to."""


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


def settle(client: httpx.Client, scope: str) -> None:
    while (
        client.get("/v1/stats", params={"scope": scope}).raise_for_status().json()["pending_index"]
    ):
        time.sleep(0.2)


def ask(
    client: httpx.Client, scope: str, conversation: Conversation, question: Question, **options: Any
) -> Any:
    now = conversation.now(question)
    request = {"scope": scope, "query": question.question, "now": now and now.isoformat()}
    settings = {"abstain": False, "reinforce": False} | options
    return client.post("/v1/recall", json=request | settings).raise_for_status().json()


def score(
    client: httpx.Client, conversation: Conversation, lifecycle: str = "on", **options: Any
) -> Iterator[Scored]:
    scope, turns = f"eval-{uuid4()}", conversation.turns
    if lifecycle == "off":
        rules = {"gate_threshold": 0, "maintenance_minutes": dict.fromkeys(PASSES, 0)}
        client.patch("/v1/policy", params={"scope": scope}, json=rules).raise_for_status()
    indexes = load(client, scope, turns)
    settle(client, scope)
    ids = {index: id for id, own in indexes.items() for index in own}
    for cause, effect in conversation.links:
        link = {"source_id": ids[cause], "target_id": ids[effect], "type": "causal"}
        client.post("/v1/links", json=link).raise_for_status()
    if lifecycle == "year":
        maintain_for_a_year(client, scope=scope)
    bm25, newest = Bm25(turns), most_recent_first(turns)

    def recalled(question: Question, limit: int) -> list[int]:
        results = ask(client, scope, conversation, question, limit=limit, **options)["results"]
        found = [result["memory"] for result in results]
        if strays := [memory["id"] for memory in found if memory["scope"] != scope]:
            raise click.ClickException(f"Recall returned memories from another scope: {strays}")
        # A summary is no turn, so it takes a place and scores nothing.
        return [index for memory in found for index in indexes.get(memory["id"], [NO_TURN])]

    for question in filter(lambda q: q.is_scored or not q.evidence, conversation.questions):
        abstained = bool(ask(client, scope, conversation, question, abstain=True)["abstained"])
        rankings = {}
        if question.evidence:
            # The top ten are those of a default request; a longer list only adds sessions.
            ranking = recalled(question, 10)
            if len({turns[index].session or index for index in ranking if index != NO_TURN}) < 5:
                ranking += recalled(question, _ENOUGH_FOR_FIVE_SESSIONS)
            rankings = {RECOLLECT: ranking, BM25: bm25.rank(question.question), MOST_RECENT: newest}
        measured = {name: measure(turns, question.evidence, r) for name, r in rankings.items()}
        yield Scored(question.category, measured, abstained)


def ask_all(conversations: Sequence[Conversation], **settings: str) -> Iterator[Answered]:
    with scratch_service(**settings) as service, service.client() as client:
        # Episodes would be written meanwhile, at the provider's price.
        unscheduled = {"maintenance_minutes": {"consolidate": 0}}
        client.patch("/v1/policy", json=unscheduled).raise_for_status()
        for conversation in conversations:
            scope = f"eval-{uuid4()}"
            indexes = load(client, scope, conversation.turns)
            yield from score_answers(client, scope, conversation, indexes)


def summary(scored: Sequence[Scored], ranking: str) -> Measures:
    return average([item.by_ranking[ranking] for item in scored])


def report(every: Sequence[Scored]) -> None:
    scored = [item for item in every if item.by_ranking]
    print_row(f"{len(scored)} questions", HEADINGS)
    for ranking in (RECOLLECT, BM25, MOST_RECENT):
        print_row(ranking, summary(scored, ranking))
    categories = sorted({item.category for item in scored})
    for category in categories if len(categories) > 1 else ():
        own = [item for item in scored if item.category == category]
        click.echo(f"\nCategory {category} ({len(own)})")
        for ranking in (RECOLLECT, BM25):
            print_row(f"  {ranking}", summary(own, ranking))
    click.echo()
    unanswerable = [item for item in every if not item.by_ranking]
    for kind, items in (("answerable", scored), ("unanswerable", unanswerable)):
        if items:
            share = fmean(item.abstained for item in items)
            click.echo(f"Abstains on {share:.1%} of {len(items)} {kind} questions")


@click.command()
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--model",
    default=lambda: os.environ.get("RECOLLECT_EMBEDDING_MODEL", ""),
    help="The embedding model. `none` runs on keywords alone.",
)
@click.option("--rerank", is_flag=True, help="Add the cross-encoder.")
@click.option(
    "--lifecycle",
    type=click.Choice(["on", "off", "year"]),
    default="on",
    help="Without the gate and the passes, or after a year of every pass.",
)
@click.option("--answers", is_flag=True, help="Score the language model's answers instead.")
@click.option("--unmentioned", is_flag=True, help="Also ask about subjects that never come up.")
@click.option(
    "--among",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Put a conversation from this file into each scope too.",
)
@click.option(
    "--folds",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Score each conversation with the weights that `make weights` fitted without it.",
)
def main(
    data: Path,
    model: str,
    rerank: bool,
    lifecycle: str,
    answers: bool,
    unmentioned: bool,
    among: Path | None,
    folds: Path | None,
) -> None:
    """Score recall on the conversations in DATA, in a service that is thrown away afterwards."""
    try:
        conversations = read_conversations(data)
        if among:
            conversations = list(map(mixed, conversations, cycle(read_conversations(among))))
    except UnreadableFile as error:
        raise click.ClickException(str(error)) from None
    if not any(question.is_scored for c in conversations for question in c.questions):
        raise click.ClickException(f"{data} has no question with evidence.")
    if unmentioned:
        conversations = list(map(with_unmentioned, conversations))
    total = sum(q.is_scored or not q.evidence for c in conversations for q in c.questions)
    if answers:
        asked = ask_all(conversations, embedding_model=model, **model_settings())
        report_answers(list(tqdm(asked, total=total, unit="question", mininterval=1)))
        return
    runs = {"": conversations}
    if folds:
        runs = {str(folds / f"{n}.json"): conversations[n::FOLDS] for n in range(FOLDS)}

    def scores() -> Iterator[Scored]:
        for weights, own in runs.items():
            with (
                scratch_service(embedding_model=model, ranking_weights=weights) as service,
                service.client() as client,
            ):
                for conversation in own:
                    yield from score(client, conversation, lifecycle, rerank=rerank)

    report(list(tqdm(scores(), total=total, unit="question", mininterval=1)))


if __name__ == "__main__":
    main()
