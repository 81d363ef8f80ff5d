"""The command line and the evaluation, with a language model behind them."""

import pytest
from click.testing import CliRunner

from app.cli import main
from loadtests import evaluate
from loadtests.answers import score_answers
from loadtests.conversations import Conversation
from tests.reflection.provider import Raw


def test_the_command_line_asks_and_reflects(service, api, provider):
    def run(*arguments):
        return CliRunner().invoke(
            main, ["--url", service.url, "--key", api.key, "-s", "ana", *arguments]
        )

    note = api.remember("The retry loop never ended, so it now stops at five.")
    provider.will(
        {"answer": "It stops at five.", "citations": [1]},
        {"observation_type": "bugfix", "concepts": []},
        Raw(401),
    )
    assert "It stops at five." in run("ask", "When does the retry loop stop?").stdout
    assert run("reflect", "classify", note["id"]).exit_code == 0
    assert api.fetch(note)["observation_type"] == "bugfix"
    failed = run("reflect", "distill")
    assert failed.exit_code
    assert "RECOLLECT_LLM_API_KEY" in failed.stderr


def test_answers_are_scored(api, provider):
    asked = {"question": "What is the beagle called?", "evidence": [0], "answer": "Biscuit"}
    conversation = Conversation(
        id="one",
        turns=[{"text": "My beagle is called Biscuit."}],
        questions=[asked, asked, {"question": "Which quarks make up a proton?", "evidence": []}],
    )
    provider.will({"answer": "The beagle is Biscuit.", "citations": [1]}, "Not JSON")
    indexes = evaluate.load(api, "ana", conversation.turns)

    scored = [
        (a.outcome, a.cites_evidence, a.f1)
        for a in score_answers(api, "ana", conversation, indexes)
    ]
    assert scored == [
        ("answered", True, pytest.approx(2 / 3)),
        ("failed", False, 0),
        ("abstained", False, None),
    ]
