"""Which of the database's errors are passing ones, and what a caller is told about each."""

import psycopg
from procrastinate.exceptions import ConnectorException
from psycopg import errors
from sqlalchemy import exc

_WRAPPERS = (exc.DBAPIError, ConnectorException)


def passing_cause(error: Exception) -> str | None:
    """None for an error that trying again would not mend."""
    match error.__cause__ if isinstance(error, _WRAPPERS) else error:
        case exc.TimeoutError():
            return "Every connection to the database is busy."
        case errors.LockNotAvailable() | errors.DeadlockDetected():
            return "Other work in the database holds a lock that this request needs."
        case errors.QueryCanceled():
            return "The database took too long, and the query was cancelled."
        case psycopg.OperationalError():
            return "The database is not available."
        case _:
            return None
