"""Finding and ranking the memories that matter for a query."""
