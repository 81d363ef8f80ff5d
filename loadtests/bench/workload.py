"""Real text for benchmarks, in any amount."""

import random
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice

import click

from loadtests.conversations import Conversation, Turn

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CHAT_TURN_CHARACTERS = 450
_PIECE_CHARACTERS = 100
_TURNS_PER_SESSION = 20
_FEWEST_QUERIES = 350
_START = datetime(2020, 1, 1, tzinfo=UTC)


class Workload:
    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self._conversations = conversations

    def queries(self, size: int) -> list[str]:
        """Distinct questions, from the conversations that a scope of some size starts with."""
        questions: dict[str, None] = {}
        for conversation in self._conversations:
            if size <= 0 and len(questions) >= _FEWEST_QUERIES:
                break
            questions |= dict.fromkeys(question.question for question in conversation.questions)
            size -= len(conversation.turns)
        return random.Random(0).sample(list(questions), len(questions))

    def turns(self, count: int) -> list[Turn]:
        """Distinct chat turns in sessions. Long turns are cut up to the size of chat turns."""
        turns = list(islice(self._all_turns(), count))
        if len(turns) < count:
            raise click.ClickException(f"DATA has text for {len(turns)} turns; {count} are needed.")
        return turns

    def _all_turns(self) -> Iterator[Turn]:
        seen: set[str] = set()
        for turn in (turn for conversation in self._conversations for turn in conversation.turns):
            for text in _pieces(turn.text):
                if text not in seen:
                    session = len(seen) // _TURNS_PER_SESSION
                    seen.add(text)
                    at = _START + timedelta(hours=6 * session)
                    yield turn.model_copy(update={"text": text, "session": f"s{session}", "at": at})


def _pieces(text: str) -> Iterator[str]:
    if len(text) <= _CHAT_TURN_CHARACTERS:
        yield text
        return
    piece = ""
    for sentence in _SENTENCE_END.split(text):
        piece = f"{piece} {sentence}".strip()
        if len(piece) >= _PIECE_CHARACTERS:
            yield piece[:_CHAT_TURN_CHARACTERS]
            piece = ""
