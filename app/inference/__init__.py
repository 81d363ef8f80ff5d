"""Models: a small protocol for each job, and its providers."""
