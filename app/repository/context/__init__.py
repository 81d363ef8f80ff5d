"""Text for prompts, sessions, rules and observations."""
