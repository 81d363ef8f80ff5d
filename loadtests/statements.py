"""What a context and a profile know of someone, over HTTP and with default settings."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import click
import httpx

from loadtests.conversations import Turn
from loadtests.evaluate import load, settle
from loadtests.measures import Outcomes, report
from loadtests.service import scratch_service

_BUDGET = 600


class Asker:
    def __init__(self, client: httpx.Client, turns: list[dict[str, Any]]) -> None:
        self._client, self.scope = client, str(uuid4())
        self.indexes = load(client, self.scope, [Turn(**t) for t in turns])

    def get(self, path: str, **query: Any) -> Any:
        query = {name: value for name, value in query.items() if value} | {"scope": self.scope}
        return self._client.get(f"/v1/{path}", params=query).raise_for_status().json()

    def context(self, query: str) -> Any:
        body = {"scope": self.scope, "query": query, "token_budget": _BUDGET, "reinforce": False}
        return self._client.post("/v1/context", json=body).raise_for_status().json()

    def statements(self) -> Iterator[Any]:
        page = {"next_cursor": ""}
        while page["next_cursor"] is not None:
            page = self.get("statements", include_outdated=True, cursor=page["next_cursor"])
            yield from page["items"]


def of_life(asker: Asker, life: dict[str, Any]) -> Outcomes:
    for question in life["questions"]:
        answer, kind, needed = (
            asker.context(question["question"]),
            question["category"],
            question["needed"],
        )
        if isinstance(needed, str):
            # PrefEval's are whole sentences, of which a statement may rightly be a part.
            shown = {index for id in answer["memory_ids"] for index in asker.indexes[id]}
            yield "The preference's turn is cited", not shown.isdisjoint(question["evidence"])
            yield "The preference is there, word for word", needed.rstrip(".") in answer["text"]
            continue
        is_held = all(words in answer["text"] for words in needed)
        yield (
            (f"Needed words: {kind}", is_held)
            if needed
            else (f"Tokens: {kind}", answer["tokens"] / 100)
        )
        if kind == "changed":
            old = [x for x in answer["text"].split("\n") if any(s in x for s in question["stale"])]
            yield "The old value stands unmarked", any("outdated" not in line for line in old)
            yield "The old value stands without the new", bool(old) and not is_held

    stale = [words for question in life["questions"] for words in question.get("stale", ())]
    if not stale:
        return
    holding = [words for q in life["questions"] if not q["stale"] for words in q["needed"]]
    for statement in asker.statements():
        text, is_marked = statement["text"], statement["state"] == "outdated"
        if any(words in text for words in stale):
            yield "Marked outdated: old values", is_marked
        else:
            yield "Marked outdated: all other statements", is_marked
            if any(words in text for words in holding):
                yield "Marked outdated: those known to hold", is_marked
    prompt = asker.get("profile/prompt")["text"]
    constraints = {q["needed"][0] for q in life["questions"] if q["category"] == "constraint"}
    yield from (("Constraints in the profile", words in prompt) for words in constraints)
    yield from (("Traps in the profile", words in prompt) for words in life.get("traps", ()))


def of_changes(asker: Asker, chat: dict[str, Any]) -> Outcomes:
    for change in chat["changes"]:
        answer = asker.context(f"How do I feel about {change['about']}?")
        lines = defaultdict(list)
        for line in (line for line in answer["text"].split("\n") if line.startswith("- [")):
            for index in asker.indexes[answer["memory_ids"][int(line[3 : line.index("]")]) - 1]]:
                lines[index].append(line)
        yield "The later word is shown", any(lines[index] for index in change["new"])
        old = (line for index in change["old"] for line in lines[index])
        yield "The earlier stands unmarked", any("outdated" not in line for line in old)


def of_pair(asker: Asker, pair: dict[str, Any]) -> Outcomes:
    body = asker.get("conflicts")["items"] or [s for s in asker.statements() if s["outdated_by"]]
    yield "Contradictions caught" if pair["conflict"] else "Other pairs flagged", bool(body)


def read(file: Path) -> list[dict[str, Any]]:
    data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    return list(map(json.loads, data.splitlines()))


@click.command()
@click.argument("data", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", default="", help="An embedding model other than the default.")
@click.option("--id", "ids", multiple=True, help="Only these lines, each reported by itself.")
def main(data: tuple[Path, ...], model: str, ids: tuple[str, ...]) -> None:
    """Each DATA file holds lives, chats with `changes`, or pairs `a` and `b` with `conflict`."""
    with scratch_service(embedding_model=model) as service, service.client() as client:
        for file in data:
            groups = [[c for c in read(file) if c["id"] == id] for id in ids] or [read(file)]
            for cases in filter(None, groups):
                click.echo(f"{file.name} {cases[0]['id'] if ids else ''}")
                askers = [
                    Asker(client, case.get("turns") or [{"text": case["a"]}, {"text": case["b"]}])
                    for case in cases
                ]
                for asker in askers:
                    settle(client, asker.scope)
                measure = (
                    of_pair if "a" in cases[0] else of_changes if "changes" in cases[0] else of_life
                )
                report(o for pair in zip(askers, cases, strict=True) for o in measure(*pair))


if __name__ == "__main__":
    main()
