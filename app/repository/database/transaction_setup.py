"""The statements that open each of the service's transactions.

They use SET LOCAL, which takes no parameters. Unlike set_config(), it reaches the workers of a
sharded database, and unlike SET it cannot leak to a pooler's next client.
"""

from dataclasses import dataclass
from math import ceil
from typing import Any
from uuid import UUID

import psycopg
from psycopg import sql

from app.repository.database.topology import Topology

# Every query here is an index look-up inside one scope. Statistics for the whole table
# misjudge that, and a plan made while a table was small would outlive its growth.
_PLANNER = ("enable_seqscan = off", "jit = off", "max_parallel_workers_per_gather = 0")
_PLAN_ONCE = "plan_cache_mode = force_generic_plan"


@dataclass(frozen=True)
class Timeouts:
    """In seconds. Zero is no limit."""

    statement: float
    lock: float


class Prelude:
    def __init__(self, topology: Topology, role: str | None, timeouts: Timeouts) -> None:
        self._sharded = topology.sharded
        settings = [
            *_PLANNER,
            f"statement_timeout = {ceil(timeouts.statement * 1000)}",
            f"lock_timeout = {ceil(timeouts.lock * 1000)}",
        ]
        searching = ["enable_bitmapscan = off"]
        if topology.pooled or topology.sharded:
            settings.append("TIME ZONE 'UTC'")
        else:
            # Only here does a plan outlive its statement. Citus needs the values to find the shard.
            searching.append(_PLAN_ONCE)
        if role:
            settings.append(f"ROLE {sql.Identifier(role).as_string()}")
        if topology.sharded:
            settings.insert(0, "citus.propagate_set_commands = 'local'")
        self._usual = ["BEGIN", *(f"SET LOCAL {setting}" for setting in settings)]
        self._searching = [*self._usual, *(f"SET LOCAL {setting}" for setting in searching)]

    def send(self, connection: psycopg.Connection[Any], tenant: UUID | None, search: bool) -> None:
        """In one round trip."""
        statements = (
            *(self._searching if search else self._usual),
            f"SET LOCAL recollect.tenant_id = {sql.Literal(str(tenant or '')).as_string()}",
        )
        with psycopg.Cursor(connection) as cursor:
            if not self._sharded:
                cursor.execute("; ".join(statements), prepare=False)
                return
            # For each SET, Citus sends the workers the whole message that it came in.
            with connection.pipeline():
                for statement in statements:
                    cursor.execute(statement, prepare=False)
