"""Pure rules: no I/O, and the time is always passed in."""
