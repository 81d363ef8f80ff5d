"""The named things in a text and how they relate, found by rules."""
