"""Conversations: their messages, and what came of them."""
