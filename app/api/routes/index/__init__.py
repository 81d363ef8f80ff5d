"""All that is derived from a memory, and rebuilding it."""
