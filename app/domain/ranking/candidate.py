"""What is read of a memory once it is on the shortlist."""

from typing import NamedTuple


class Candidate(NamedTuple):
    importance: float
