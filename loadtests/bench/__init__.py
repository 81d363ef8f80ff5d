"""Benchmarks, each as a ratio to the bare embedding model in the same run."""
