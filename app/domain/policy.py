"""Rules that a tenant sets, and that a scope may override."""

from typing import Annotated, Any, TypeVar

from pydantic import Field

from app.domain.draft import Attributes
from app.domain.errors import Forbidden
from app.domain.fields import Input, Output, TimeZone
from app.domain.memory import Evidence, MemoryType
from app.domain.text.redaction import Redactor, Sensitive

Given = TypeVar("Given", bound=Attributes)

# The fields that identify a memory are left alone: masked, two of them would become one.
_FREE_TEXT = (
    *("content", "title", "abstract", "overview", "facts", "subject", "domain", "metadata"),
    *("tags", "concepts", "files_read", "files_modified", "observation_type"),
)


class Policy(Output):
    """The rules in force."""

    timezone: str = "UTC"
    """Where date words in a query, such as "yesterday", are read."""
    require_user_requested: bool = False
    """Refuse writes and erasures that do not carry `user_requested: true`."""
    redact: list[Sensitive] = Field(default_factory=lambda: list[Sensitive](["secrets"]))
    """What is masked before anything is stored or embedded."""
    retention_days: dict[MemoryType, float] = Field(default_factory=dict)
    """By type, how long after it was stored a memory is erased."""

    def require_consent(self, user_requested: bool | None) -> None:
        if self.require_user_requested and not user_requested:
            raise Forbidden("user_requested: must be true; the policy here requires it")

    def masked(self, given: Given) -> tuple[Given, list[Sensitive]]:
        """A draft or a patch as it may be stored, and the kinds of thing that were masked."""
        redactor = Redactor(self.redact)
        changes: dict[str, Any] = {
            name: redactor.json(value) for name in _FREE_TEXT if (value := getattr(given, name))
        }
        if given.evidence:
            changes["evidence"] = [
                link.model_copy(update={"ref": redactor.text(link.ref)})
                if isinstance(link, Evidence)
                else redactor.text(link)
                for link in given.evidence
            ]
        return given.model_copy(update=changes) if redactor.found else given, sorted(redactor.found)


class PolicyPatch(Input):
    """Changes to the rules. Omitted fields stay, and null inherits again."""

    timezone: TimeZone | None = None
    require_user_requested: bool | None = None
    redact: Annotated[list[Sensitive], Field(max_length=8)] | None = None
    retention_days: dict[MemoryType, Annotated[float, Field(gt=0, le=36_500)]] | None = None
