"""Writing, editing and browsing memories, their versions, and merging scopes."""
