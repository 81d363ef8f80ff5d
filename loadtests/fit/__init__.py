"""Rebuilding the ranking's data files."""
