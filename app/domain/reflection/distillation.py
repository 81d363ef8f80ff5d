"""One memory at three levels: the concrete fact, a reusable pattern and a general principle."""

from collections.abc import Callable
from typing import Literal

from app.domain.fields import Text
from app.domain.lifecycle import summary
from app.domain.memory import Memory
from app.domain.reflection.findings import Finding, Findings, draft_from
from app.domain.reflection.grounding import dates_of, invented, sources_of
from app.domain.reflection.prompt import Prompt, Reading, Reply
from app.domain.text.rewording import is_rewording

Level = Literal["fact", "pattern", "principle"]

# Of keyword fidelity, meaning and compression.
_WEIGHTS: dict[Level, tuple[float, float, float]] = {
    "fact": (0.6, 0.2, 0.2),
    "pattern": (0.4, 0.4, 0.2),
    "principle": (0.1, 0.7, 0.2),
}
_TASK = """Distil this note into three sentences. `fact` is what concretely happened or holds, with
    its names and numbers. `pattern` is the lesson in a form that could be used again in a
    similar case. `principle` is the general truth behind it, with no specifics. Add no names
    or numbers."""


class Levels(Reply):
    fact: Text
    pattern: Text
    principle: Text


def prompt(memory: Memory, reading: Reading) -> Prompt[Levels]:
    return Prompt(_TASK, {"note": reading.entry(memory)}, Levels)


def quality(level: Level, fidelity: float, meaning: float, compression: float) -> float:
    """`compression` is how many times longer the memory is."""
    parts = (fidelity, min(max(meaning, 0), 1), max(1 - 1 / max(compression, 1e-9), 0))
    return round(sum(weight * part for weight, part in zip(_WEIGHTS[level], parts, strict=True)), 3)


def findings(memory: Memory, reply: Levels, cosine: Callable[[str], float | None]) -> Findings:
    """`cosine` compares a text with the memory. Where it cannot, keywords stand in for meaning."""
    kept, sources = list[Finding](), sources_of([memory]) + dates_of([memory])
    for level in _WEIGHTS:
        text = getattr(reply, level).strip()
        earlier = [] if level == "fact" else [memory.content, *(f.draft.content for f in kept)]
        adds_nothing = not text or any(is_rewording(text, other) for other in earlier)
        if adds_nothing or invented(text, sources, first_words=level == "fact"):
            continue
        fidelity = summary.fidelity(text, [memory.content])
        compression, meaning = summary.compression(text, [memory.content]), cosine(text)
        score = quality(level, fidelity, fidelity if meaning is None else meaning, compression)
        draft = draft_from([memory], text, metadata={"level": level, "quality": score})
        kept.append(Finding(draft, "distillation", [memory], fidelity, compression))
    return Findings(kept, dropped=len(_WEIGHTS) - len(kept))
