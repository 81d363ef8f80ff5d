"""Health, sweeps and the self-check."""
