"""Reading text without a language model."""
