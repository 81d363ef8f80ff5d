"""Feedback, review, maintenance and a scope's health."""
