"""How much of the evidence a context holds at each budget, and what the index and a view cost."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, median
from uuid import uuid4

import click
import httpx
from tqdm import tqdm

from app.inference.tokenizer import Tokenizers
from app.settings import Settings
from loadtests.bench.timing import milliseconds
from loadtests.conversations import Conversation, read_conversations
from loadtests.evaluate import load, settle
from loadtests.fit.sets import FOLDS
from loadtests.measures import print_row
from loadtests.service import scratch_service

BUDGETS = (250, 500, 1000, 1500, 2000, 4000)
_LONG_MEMORY = 800
_Count = Callable[[str], int]


def held(
    client: httpx.Client,
    conversation: Conversation,
    budget: int,
    scope: str,
    indexes: dict[str, list[int]],
) -> list[tuple[float, int]]:
    """For each question, the share of its evidence in the context, and the context's tokens."""
    found = []
    for question in (q for q in conversation.questions if q.is_scored):
        now = conversation.now(question)
        request = {"scope": scope, "query": question.question, "now": now and now.isoformat()}
        settings = {"token_budget": budget, "reinforce": False}
        answer = client.post("/v1/context", json=request | settings).raise_for_status().json()
        shown = {index for id in answer["memory_ids"] for index in indexes.get(id, ())}
        found.append(
            (
                len(shown.intersection(question.evidence)) / len(set(question.evidence)),
                answer["tokens"],
            )
        )
    return found


def index_cost(client: httpx.Client, conversation: Conversation, count: _Count) -> None:
    """On the conversation's turns, joined into memories of just over 800 tokens."""
    scope, text = str(uuid4()), ""
    for turn in conversation.turns:
        if count(text := f"{text} {turn.text}") >= _LONG_MEMORY:
            client.post("/v1/memories", json={"scope": scope, "content": text}).raise_for_status()
            text = ""
    requests = [
        {"scope": scope, "query": q.question, "abstain": False} for q in conversation.questions[:20]
    ]
    index, full = (
        [count(client.post(path, json=r).text) for r in requests]
        for path in ("/v1/recall/index", "/v1/recall")
    )
    click.echo(
        f"The index: {fmean(index) / 10:.0f} tokens a hit, {sum(index) / sum(full):.1%} of full"
    )


def view_cost(client: httpx.Client, conversations: Sequence[Conversation]) -> None:
    said = [{"role": "user", "content": turn.text} for c in conversations for turn in c.turns]
    sizes, scope = (len(said) // 8, len(said)), {"scope": str(uuid4())}
    for size in sizes:
        for start in range(0, size, 500):
            body = scope | {"messages": said[start : min(start + 500, size)], "index": "background"}
            client.post(f"/v1/sessions/{size}/messages", json=body).raise_for_status()
    times = [
        [milliseconds(client.get, f"/v1/sessions/{size}/view", params=scope) for size in sizes]
        for _ in range(30)
    ]
    short, long = map(median, zip(*times, strict=True))
    click.echo(
        f"A working view of {sizes[1]} turns takes {long / short:.2f} times that of {sizes[0]}"
    )


@click.command()
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--folds",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="As for `make eval`.",
)
@click.option("--budget", "budgets", multiple=True, type=click.IntRange(1), default=BUDGETS)
def main(data: Path, folds: Path | None, budgets: Sequence[int]) -> None:
    """DATA holds conversations with questions."""
    conversations, settings = read_conversations(data), Settings()
    count = Tokenizers(settings.tokenizer, settings.cache_dir).counter().count
    results: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for n, conversation in enumerate(tqdm(conversations, disable=None)):
        weights = str(folds / f"{n % FOLDS}.json") if folds else ""
        with scratch_service(ranking_weights=weights) as service, service.client() as client:
            indexes = load(client, scope := str(uuid4()), conversation.turns)
            settle(client, scope)
            for budget in budgets:
                results[budget] += held(client, conversation, budget, scope, indexes)
    print_row("Budget", ("evidence held", "mean tokens"))
    for budget, own in results.items():
        print_row(str(budget), (100 * fmean(share for share, _ in own), fmean(t for _, t in own)))
    whole = fmean(sum(count(f"{t.speaker}: {t.text}\n") for t in c.turns) for c in conversations)
    print_row("The whole transcript", (100, whole))
    with scratch_service(embedding_model="none") as service, service.client() as client:
        index_cost(client, conversations[0], count)
        view_cost(client, conversations)


if __name__ == "__main__":
    main()
