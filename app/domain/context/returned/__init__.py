"""Our own text for prompts, when it comes back inside what is written."""
