"""The statements that open each of the service's transactions.

Every setting is local to the transaction, so none can leak to a pooler's next client.
"""

from dataclasses import dataclass
from math import ceil
from uuid import UUID

from psycopg import sql

from app.repository.database.precompiled import Query
from app.repository.database.topology import Topology

# Every query here is an index look-up inside one scope. Statistics for the whole table
# misjudge that, and a plan made while a table was small would outlive its growth.
_PLANNER = {"enable_seqscan": "off", "jit": "off", "max_parallel_workers_per_gather": "0"}
_TENANT = "recollect.tenant_id"


@dataclass(frozen=True)
class Timeouts:
    """In seconds. Zero is no limit."""

    statement: float
    lock: float


class Setup:
    def __init__(self, topology: Topology, role: str | None, timeouts: Timeouts) -> None:
        self._sharded = topology.sharded
        usual = {"citus.propagate_set_commands": "local"} if topology.sharded else {}
        usual |= _PLANNER | {
            "statement_timeout": str(ceil(timeouts.statement * 1000)),
            "lock_timeout": str(ceil(timeouts.lock * 1000)),
        }
        searching = {"enable_bitmapscan": "off"}
        if topology.pooled or topology.sharded:
            usual["timezone"] = "UTC"
        else:
            # Only here does a plan outlive its statement. Citus needs the values to find the shard.
            searching["plan_cache_mode"] = "force_generic_plan"
        if topology.search_path:
            usual["search_path"] = topology.search_path
        if role:
            usual["role"] = role
        self._settings = {False: usual, True: usual | searching}
        self._at_once = {search: _set_config(own) for search, own in self._settings.items()}

    def calls(self, tenant_id: UUID | None, search: bool) -> list[Query]:
        begin, tenant = Query(b"BEGIN", prepare=False), str(tenant_id or "")
        if not self._sharded:
            return [begin, Query(self._at_once[search], [tenant])]
        # Unlike set_config(), SET LOCAL reaches the workers. It takes no parameters.
        settings = self._settings[search] | {_TENANT: tenant}
        # A search path is a list of names, which the server has quoted.
        values = {n: v if n == "search_path" else _quoted(v) for n, v in settings.items()}
        statements = (f"SET LOCAL {name} = {value}" for name, value in values.items())
        return [begin, *(Query(statement.encode(), prepare=False) for statement in statements)]


def _set_config(settings: dict[str, str]) -> bytes:
    values = {name: _quoted(value).replace("%", "%%") for name, value in settings.items()}
    calls = (f"set_config('{n}', {value}, true)" for n, value in (values | {_TENANT: "%s"}).items())
    return f"SELECT {', '.join(calls)}".encode()


def _quoted(value: str) -> str:
    return sql.Literal(value).as_string()
