"""What a context costs when the message is long, and when the memories are."""

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

import click

from loadtests.bench.latency import recall_times, scope_of
from loadtests.bench.timing import bare_model, milliseconds
from loadtests.bench.workload import Workload
from loadtests.evaluate import settle
from loadtests.service import Service

_BYTES = (6_500, 65_000)
_LONG_MEMORIES = 12
_QUERIES = 40


def run(service: Service, workload: Workload) -> None:
    bare, queries = bare_model(), workload.queries(600)[:_QUERIES]
    said = cycle([turn.text for turn in workload.turns(10_000)])
    with service.client() as client:
        turns, cases = scope_of(client, workload, 600), {}
        for size in _BYTES:
            scope, texts = f"memories-of-{size}", _texts(said, size)
            for text in islice(texts, _LONG_MEMORIES):
                body = {"scope": scope, "content": text}
                client.post("/v1/memories", json=body).raise_for_status()
            settle(client, scope)
            cases["Message", size] = turns, [f"{next(texts)} {query}" for query in queries]
            cases["Memories", size] = scope, queries
        # In turns, so that a change in the machine's speed touches all.
        rounds = [
            [
                milliseconds(bare.embed_query, query),
                *(recall_times(client, s, [own[n]], "context")[0] for s, own in cases.values()),
            ]
            for n, query in enumerate(queries)
        ]
    e, *medians = map(median, zip(*rounds, strict=True))
    for (name, size), taken in sorted(zip(cases, medians, strict=True)):
        click.echo(f"{name} of {size} bytes: {taken:.0f} ms = {taken / e:.1f} E (E is {e:.1f} ms)")


def _texts(said: Iterator[str], size: int) -> Iterator[str]:
    while True:
        text = b""
        while len(text) < size:
            text += f"{next(said)} ".encode()
        yield text[:size].decode(errors="ignore")
