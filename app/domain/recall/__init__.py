"""Scoring a scope's memories against a query."""
