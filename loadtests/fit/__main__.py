"""Rebuilds the ranking weights, and prints their cross-validated figures."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import click
from tqdm import tqdm

from app import startup
from app.domain.recall.weights import Weights
from app.inference.ranking_data import WEIGHTS_FILE, load_weights
from app.settings import DEFAULT_EMBEDDING_MODEL, Settings
from loadtests.fit import abstention, graph, relevance
from loadtests.fit.cases import Case, cases
from loadtests.fit.sets import FOLDS, abstention_sets, relevance_sets
from loadtests.fit.vectors import KeptEmbedder
from loadtests.measures import HEADINGS, average, measure, print_row


@click.command()
@click.argument("public", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--folds",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for each fold's held-out weights, which `make eval` can score over HTTP.",
)
def main(public: Path, folds: Path | None) -> None:
    """PUBLIC is a folder with longmemeval.jsonl.gz, xquad.jsonl.gz and projects.jsonl.gz."""
    settings = Settings(embedding_model=DEFAULT_EMBEDDING_MODEL, embedding_url=None)
    model = startup.load_models(settings).embedder
    assert model is not None
    embedder = KeptEmbedder(model, settings.cache_dir)

    # The signals do not depend on the weights, so any will do to measure them.
    last = load_weights(WEIGHTS_FILE)
    ranked = [case for case in cases(relevance_sets(public), embedder) if case.question.evidence]
    examples = [relevance.example(c, last) for c in tqdm(ranked, "Signals", disable=None)]
    fitted = relevance.fit(examples)
    calibration = relevance.calibration(examples, fitted)

    def weights(numbers: Any, rules: Any) -> Weights:
        tables = relevance.as_tables(numbers)
        return Weights.model_validate(
            {
                "relevance": tables,
                "calibration": calibration,
                "abstention": rules,
                "graph": last.graph,
            }
        )

    doubted = list(cases(abstention_sets(public), embedder))
    ranking = weights(fitted, last.abstention)
    doubts = [abstention.example(c, ranking) for c in tqdm(doubted, "Measures", disable=None)]
    last = last.model_copy(update={"graph": graph.fit(ranking, embedder)})
    embedder.save()
    _save(weights(fitted, abstention.fit(doubts)), WEIGHTS_FILE)

    held_out = [
        weights(
            relevance.fit([e for e in examples if e.case.fold != fold], fitted),
            abstention.fit([e for e in doubts if e.case.fold != fold]),
        )
        for fold in range(FOLDS)
    ]
    for fold, own in enumerate(held_out if folds else ()):
        _save(own, Path(folds or "", f"{fold}.json"))
    _report_ranking(ranked, held_out)
    _report_abstention(doubts, held_out)


def _save(weights: Weights, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(weights.model_dump_json(indent=2) + "\n")


def _report_ranking(ranked: Sequence[Case], held_out: Sequence[Weights]) -> None:
    measured = defaultdict(list)
    for case in tqdm(ranked, "Cross-validating", disable=None):
        results = case.rank(case.search(held_out[case.fold], limit=50)).results[:50]
        ranking = case.scope.seqs([result.row for result in results])
        measured[case.group].append(
            measure(case.conversation.turns, case.question.evidence, ranking)
        )
    print_row("Held out", HEADINGS)
    for group, own in measured.items():
        print_row(f"{group} ({len(own)})", average(own))


def _report_abstention(doubts: Sequence[abstention.Example], held_out: Sequence[Weights]) -> None:
    refused: dict[str, tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
    for doubt in doubts:
        outcome = abstention.refuses(doubt, held_out[doubt.case.fold])
        refused[doubt.case.group][bool(doubt.case.question.evidence)].append(outcome)
    print_row("\nRefused, held out", ("unanswerable", "answerable"))
    for group, (no, yes) in refused.items():
        print_row(f"{group} ({len(no)}, {len(yes)})", (100 * fmean(no), 100 * fmean(yes)))


main()
