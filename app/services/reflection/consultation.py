"""Putting a prompt to the language model, within a tenant's budget. Hold no transaction."""

import logging
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from uuid import UUID

from app.domain.errors import Forbidden, OverQuota, Refusal, UnusableReply
from app.domain.reflection.prompt import Prompt, Reading, Shape
from app.domain.tenancy.policy import Policy
from app.repository.tenancy import quotas, tenants
from app.services.runtime import Runtime
from app.telemetry import metrics

log = logging.getLogger(__name__)


class Consultation:
    """One or more prompts for a tenant, and what they cost."""

    def __init__(self, runtime: Runtime, tenant_id: UUID) -> None:
        self._runtime, self._tenant_id = runtime, tenant_id
        self._model = runtime.models.language_model()
        self.model = self._model.name
        self.reading = Reading(runtime.models.tokenizers.counter(), runtime.models.batch_tokens)
        self.tokens = 0

    def ask(self, prompt: Prompt[Shape]) -> Shape:
        """The most that it can cost is set aside first, so calls at once cannot overspend."""
        count, schema = self.reading.counter.count, prompt.shape.model_json_schema()
        sent = count(prompt.instructions) + count(prompt.message)
        now, held, spent = datetime.now(UTC), sent + self._runtime.models.reply_tokens, 0
        self._set_aside(now, held)
        try:
            completion = self._model.complete(prompt.instructions, prompt.message, schema)
            spent = max(completion.tokens or sent + count(completion.text), 0)
        except Refusal as refusal:
            log.warning("%s", refusal)
            raise
        finally:
            self.tokens += spent
            metrics.MODEL_TOKENS.inc(spent)
            with self._runtime.database.tenant(self._tenant_id) as tx:
                if tenants.is_open(tx):
                    quotas.count_tokens(tx, now.date(), spent - held)
        if not completion.is_whole:
            raise UnusableReply("The language model refused, or its reply was cut short.")
        return prompt.read(completion.text)

    def _set_aside(self, now: datetime, tokens: int) -> None:
        with self._runtime.database.tenant(self._tenant_id) as tx:
            if not tenants.is_open(tx) or (tenant := tenants.get(tx)).suspended_at:
                raise Forbidden("The tenant is suspended.")
            limit, total = tenant.limits.tokens_per_day, quotas.count_tokens(tx, now.date(), tokens)
            if limit and total > limit:
                midnight = datetime.combine(now.date() + timedelta(days=1), time(), UTC)
                left = max(limit - total + tokens, 0)
                never = " No day is enough: raise `tokens_per_day`." if tokens > limit else ""
                raise OverQuota(
                    f"This may take {tokens} of the language model's tokens, and "
                    f"{left} of the tenant's {limit} are left today.{never}",
                    retry_after=int((midnight - now).total_seconds()) + 1,
                )


def require_switch(policies: Iterable[Policy]) -> None:
    if not all(policy.language_model for policy in policies):
        raise Forbidden(
            "The policy `language_model` is false here, so no model may read this scope."
        )
