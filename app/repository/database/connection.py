"""Where a database is, and how to open a connection to it."""

from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Engine, NullPool, create_engine

from app.domain.errors import SetupError


@dataclass(frozen=True)
class Access:
    """How the service reaches its database."""

    url: str
    role: str | None = None
    """The restricted role to switch to, when the URL's own user is the owner."""


def connection_options(url: str) -> dict[str, Any]:
    for driver in ("+psycopg2", "+psycopg", "+asyncpg"):
        url = url.replace(f"postgresql{driver}://", "postgresql://", 1)
    try:
        options = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # The parser's own message would repeat the password.
        raise SetupError(
            "The database URL cannot be read.",
            "Write it as postgresql://user:password@host:5432/database, "
            "with special characters in the password percent-encoded.",
        ) from None
    return {
        "connect_timeout": 5,
        # A server that vanishes without closing its connections is given up after 30 seconds.
        "keepalives_idle": 15,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 30_000,
        "application_name": "recollect",
        **options,
        "client_encoding": "UTF8",
    }


def unpooled_engine(url: str) -> Engine:
    # Nothing here runs often enough to be worth preparing, which a pooler would not allow.
    options: dict[str, Any] = connection_options(url) | {"prepare_threshold": None}
    return create_engine(
        "postgresql+psycopg://", creator=lambda: psycopg.connect(**options), poolclass=NullPool
    )
