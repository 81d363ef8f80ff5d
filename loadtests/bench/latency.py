"""Recall and context over HTTP at three sizes, alone and among other tenants' million rows."""

from collections.abc import Sequence
from statistics import median, quantiles

import click
import httpx
from tqdm import tqdm

from loadtests.bench import repository
from loadtests.bench.timing import bare_model, milliseconds
from loadtests.bench.workload import Workload
from loadtests.service import Service

SIZES = (600, 10_000, 100_000)
QUERIES = 300
_WARM_UP = 20
_BATCH = 500
ROUNDS = 3
_OTHER_ROWS = 1_000_000


def scope_of(client: httpx.Client, workload: Workload, size: int) -> str:
    """The name of a scope of some size, which is filled if it is not yet."""
    scope = f"turns-{size}"
    stored = client.get("/v1/stats", params={"scope": scope}).json()["memories"]
    turns = workload.turns(size) if stored < size else []
    for start in tqdm(range(stored, size, _BATCH), scope, disable=None, leave=False):
        batch = [turn.as_memory(scope) for turn in turns[start : start + _BATCH]]
        client.post("/v1/memories/batch", json={"memories": batch}).raise_for_status()
    return scope


def recall_times(
    client: httpx.Client, scope: str, queries: Sequence[str], route: str = "recall"
) -> list[float]:
    """With default settings, but never abstaining: an empty answer would be quicker."""

    def recall(query: str) -> None:
        request = {"scope": scope, "query": query, "abstain": False}
        client.post(f"/v1/{route}", json=request).raise_for_status().json()

    return [milliseconds(recall, query) for query in queries]


def run(service: Service, workload: Workload, sizes: Sequence[int]) -> dict[int, float]:
    """Returns the median at each size, in bare embeddings."""
    bare, ratios = bare_model(), {}
    with service.client() as client:
        scopes = {size: scope_of(client, workload, size) for size in sizes}
        repository.settle(service)
        for size, scope in scopes.items():
            queries = workload.queries(size)
            times: dict[str, list[float]] = {"recall": [], "context": []}
            for route in times:
                recall_times(client, scope, queries[-_WARM_UP:], route)
            embeddings = []
            # In turns, so that a change in the machine's speed touches all.
            for own in (queries[n:QUERIES:ROUNDS] for n in range(ROUNDS)):
                embeddings += [milliseconds(bare.embed_query, query) for query in own]
                for route in times:
                    times[route] += recall_times(client, scope, own, route)
            e = median(embeddings)
            ratios[size] = median(times["recall"]) / e
            for route, taken in times.items():
                middle, p95 = median(taken), quantiles(taken, n=20)[-1]
                click.echo(
                    f"{route.title():7} in {size:>6}: median {middle:.1f} ms = {middle / e:.2f} E "
                    f"(E is {e:.1f} ms); p95 {p95:.1f} ms = {p95 / middle:.2f} medians"
                )
    return ratios


def among_others(service: Service, workload: Workload, alone: dict[int, float]) -> None:
    model = max(size for size in alone if size <= 10_000)
    for _ in tqdm(range(_OTHER_ROWS // model), "Other tenants", disable=None, leave=False):
        repository.copy_scope_to_new_tenant(service, f"turns-{model}")
    click.echo(f"With {_OTHER_ROWS} memories in other tenants:")
    crowded = run(service, workload, list(alone))
    click.echo("Change: " + ", ".join(f"{crowded[size] / alone[size] - 1:+.0%}" for size in alone))
