"""All that needs a language model."""
