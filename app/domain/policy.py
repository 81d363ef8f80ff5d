"""Rules that a tenant sets, and that a scope may override."""

from app.domain.fields import Input, Output, TimeZone


class Policy(Output):
    """The rules in force."""

    timezone: str = "UTC"
    """Where date words in a query, such as "yesterday", are read."""


class PolicyPatch(Input):
    """Changes to the rules. Omitted fields stay, and null inherits again."""

    timezone: TimeZone | None = None
