"""A batch of memories as one episode, a tenth as long."""

from collections.abc import Sequence

from app.domain.fields import Text
from app.domain.lifecycle import summary
from app.domain.memory import Memory
from app.domain.reflection.findings import Finding, Findings, draft_from
from app.domain.reflection.grounding import dates_of, invented, sources_of
from app.domain.reflection.prompt import Prompt, Reading, Reply
from app.domain.text.sentences import sentences

_RATIO = 10
_WORDS_PER_TOKEN = 0.7
_TASK = """Retell these entries as one episode of at most {words} words, and far fewer if they are
    short. Say who did, learned and decided what, and what is still open. Keep the names and
    numbers that matter exactly as they are, and add none."""


class Episode(Reply):
    episode: Text


def prompt(batch: Sequence[Memory], reading: Reading) -> Prompt[Episode]:
    task = _TASK.format(words=int(_WORDS_PER_TOKEN * reading.tokens / _RATIO))
    return Prompt(task, {"entries": list(map(reading.entry, batch))}, Episode)


def is_worth_it(batch: Sequence[Memory], reading: Reading) -> bool:
    """Whether it is longer than an episode."""
    return _RATIO * sum(reading.counter.count(m.content) for m in batch) > reading.tokens


def findings(batch: Sequence[Memory], reply: Episode, reading: Reading) -> Findings:
    """A sentence with a made-up name or number goes, and so does what runs far over length."""
    sources, said = sources_of(batch) + dates_of(batch), sentences(reply.episode)
    most = 3 * reading.tokens // (2 * _RATIO)
    said = said[:most]
    kept = dict.fromkeys(sentence for sentence in said if not invented(sentence, sources))
    content, texts = reading.counter.shorten("\n".join(kept), most), [m.content for m in batch]
    if not content.strip() or len(content) >= sum(map(len, texts)):
        return Findings(dropped=1)
    draft = draft_from(batch, content, importance=max(memory.importance for memory in batch))
    measures = (summary.fidelity(content, texts), summary.compression(content, texts))
    return Findings([Finding(draft, "consolidation", batch, *measures)], len(said) - len(kept))
