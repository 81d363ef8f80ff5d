"""Entities, the relations between them, and links between memories."""
