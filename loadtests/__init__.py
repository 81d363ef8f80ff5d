"""Recall evaluation and benchmarks."""
