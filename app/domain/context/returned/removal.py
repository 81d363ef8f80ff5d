"""Taking our own blocks out of a text, and none of its writer's words."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, Protocol

from app.domain.context.returned.confirming import Source, shown_length
from app.domain.context.returned.shapes import (
    Line,
    Listing,
    Span,
    next_listing,
    structured_blocks,
)
from app.domain.draft import Draft
from app.domain.memories.gate import is_exempt

ONLY_A_BLOCK = "content: is only a context block from this service, so it was not stored"

_LOOKUPS_TO_A_TEXT, _LINES_TRIED = 32, 4


class Witness(Protocol):
    """What a scope can say of a list that looks like ours."""

    may_read: bool
    """Otherwise only whole memories count, or a writer could guess at one letter by letter."""

    def sources(self, said: str) -> Iterable[Source]:
        """A few that a line may show."""

    def erased_lately(self) -> bool: ...


class Remainder(NamedTuple):
    text: str
    blocks: int
    """How many were taken out."""


def may_hold_blocks(draft: Draft, *, is_imported: bool) -> bool:
    """Any turn. Another memory is left alone if its writer has shown that it is to be kept."""
    if draft.type == "message" or draft.role or draft.speaker:
        return True
    return not (is_imported or draft.payload or is_exempt(draft))


def without_blocks(text: str, witness: Witness) -> Remainder:
    """The space before a block stays to part its neighbours. The space after it goes."""
    spans = list(_blocks(text, _Judge(witness)))
    if not spans:
        return Remainder(text, 0)
    kept: list[str] = []
    gap = ""
    starts, stops = zip(*spans, strict=True)
    for start, stop in zip((0, *stops), (*starts, len(text)), strict=True):
        piece = text[start:stop]
        space = piece[: len(piece) - len(piece.lstrip())] if start else ""
        lead = space.rfind("\n") + 1 or len(space)
        words = piece[lead:] if stop == len(text) else piece[lead:].rstrip()
        if words.strip():
            kept += [(gap or piece[:lead]) if kept else "", words]
            gap = piece[lead + len(words) :]
    return Remainder("".join(kept), len(spans))


def quoted_in(text: str) -> str:
    """Whatever is shaped like a block, ours or not."""
    return "\n".join(text[start:stop] for start, stop in _blocks(text, None))


def _blocks(text: str, judge: "_Judge | None") -> Iterator[Span]:
    """In order. A block inside another goes with the outer one."""
    position = read_to = 0
    for start, stop in (*structured_blocks(text), (len(text), len(text))):
        while read_to < start and (listing := next_listing(text, read_to, start, len(text))):
            if judge and (end := judge.seam_in(listing)):
                listing = next_listing(text, read_to, start, end) or listing
            own = judge.stop_of(listing) if judge else listing.lines[-1].stop
            read_to = own or listing.lines[-1].stop
            if own:
                yield listing.start, (position := own)
        if position < stop and start < stop:
            yield max(start, position), (position := stop)
        read_to = max(read_to, stop)


def _may_be_the_writers(last: Line, listing: Listing) -> bool:
    """A list of their own may follow ours at once, with numbers that happen to fit."""
    return not (last.is_marked or listing.is_headed)


class _Judge:
    def __init__(self, witness: Witness) -> None:
        self._witness, self._lookups = witness, _LOOKUPS_TO_A_TEXT

    def seam_in(self, listing: Listing) -> int | None:
        """Where one list ends and another starts. Of one memory, the scope knows both or none."""
        first = listing.lines[0]
        for above, line in pairwise(listing.lines):
            if line.restarts and self._lookups > _LINES_TRIED + 2:
                known = {bool(self._shown(one, listing)) for one in (first, line)}
                if len(known) == 2:
                    return above.stop
        return None

    def stop_of(self, listing: Listing) -> int | None:
        """Where our block ends, if this is one."""
        lines = listing.lines[:]
        shown = self._shown(lines[-1], listing)
        if not (shown or listing.is_certain or self._is_ours(listing)):
            return None
        while not shown and len(lines) > 1 and _may_be_the_writers(lines[-1], listing):
            lines.pop()
            shown = self._shown(lines[-1], listing)
        last = lines[-1]
        return last.stop - len(last.said) + shown if shown else last.stop

    def _is_ours(self, listing: Listing) -> bool:
        if any(self._shown(line, listing) for line in listing.lines[:-1][:_LINES_TRIED]):
            return True
        # What was erased after the block was made can confirm nothing, and must not come back.
        return all(line.is_marked for line in listing.lines) and self._witness.erased_lately()

    def _shown(self, line: Line, listing: Listing) -> int:
        if line.day is None or not self._lookups:
            return 0
        self._lookups -= 1
        lengths = (
            shown_length(line, source, listing.is_markdown, in_part=self._witness.may_read)
            for source in self._witness.sources(line.said)
        )
        return max(lengths, default=0)
