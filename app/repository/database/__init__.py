"""Connections, transactions, tables, roles, migrations and the job queue."""
