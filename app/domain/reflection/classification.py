"""A memory's observation type and concepts."""

from typing import Annotated, get_args

from pydantic import Field

from app.domain.context.observations import Concept, ObservationType
from app.domain.fields import MAX_LIST
from app.domain.memory import Memory
from app.domain.reflection.findings import Findings
from app.domain.reflection.prompt import Prompt, Reading, Reply

_TASK = """Classify this note. `observation_type` is bugfix (something broken now works), feature
    (a new ability), refactor (a new structure, the same behaviour), change (any other
    alteration), discovery (something learned) or decision (a choice that was made). `concepts`
    are those of how-it-works, why-it-exists, what-changed, problem-solution, gotcha, pattern
    and trade-off that the note clearly speaks of."""


class Classes(Reply):
    observation_type: ObservationType
    concepts: Annotated[list[Concept], Field(json_schema_extra={"maxItems": 4})]


def prompt(memory: Memory, reading: Reading) -> Prompt[Classes]:
    return Prompt(_TASK, {"note": reading.entry(memory)}, Classes)


def findings(memory: Memory, reply: Classes) -> Findings:
    """Concepts of the writer's own making stay."""
    own = [concept for concept in memory.concepts if concept not in get_args(Concept)]
    labels = {
        "observation_type": reply.observation_type,
        "concepts": list(dict.fromkeys([*own, *reply.concepts]))[:MAX_LIST],
    }
    return Findings(relabelled=(memory, memory.model_copy(update=labels)))
