"""An entry of a feed. It has a module to itself so that the parser's process starts quickly."""

from typing import NamedTuple


class FeedEntry(NamedTuple):
    identity: str
    """Its id, or else its link and title, or else all that it says."""
    title: str
    text: str
    """Plain text. It or the title may be empty, but not both."""
    link: str | None
    published: str | None
    """RFC 3339."""
