"""CSV and its relatives, as spreadsheets save them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from app.domain.errors import Invalid
from app.formats.reading.dialects import plain_record
from app.formats.reading.document import Document
from app.formats.reading.names import CONTENT, OWNERS, SOURCE_IDS, snake_case
from app.formats.reading.options import Options
from app.formats.reading.records import FIELD_OF, Record
from app.formats.reading.results import BadLine
from app.formats.reading.rows import rows, split

# Decoded text never holds a surrogate, so a table of one column keeps its commas.
_NO_DELIMITER = "\ud800"
_DELIMITERS = (_NO_DELIMITER, ",", ";", "\t", "|")
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])', re.IGNORECASE)
_MARKDOWN = re.compile(r"\s*(```|~~~|\||[-*+] |---\s*$)")
_COLUMN_NAME = re.compile(r"([^\W\d][\w.()/%#-]*( [\w.()/%#-]+){0,3})?")
_KNOWN = {*FIELD_OF, *OWNERS, *SOURCE_IDS, "metadata"}
_TOTALS = {"total", "total:", "totals", "grand total"}
_SAMPLE = 20


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    @property
    def known(self) -> int:
        return len(_KNOWN.intersection(self.names))


def is_table(head: str) -> bool:
    lines = head.split("\n")[:_SAMPLE]
    header = _find_header(head)
    if header is None:
        filled = [line for line in lines if line.strip()]
        return bool(_EXCEL_HINT.match(head)) or any(_is_grid(filled, mark) for mark in ",;\t")
    above, below = lines[: header.line - 1], list(filter(None, lines[header.line :]))
    if any(map(_MARKDOWN.match, lines[: header.line])):
        return False
    if len(header.names) == 1:
        # "Notes" is more likely the title of a text.
        return header.names[0] in ("content", "text", "memory") and not any(above)
    if header.known > 1:
        return True
    # As in "Note, the boiler is old".
    is_prose = ", " in lines[header.line - 1] and any(n.count("_") > 1 for n in header.names)
    return not is_prose and 2 * sum(header.delimiter in line for line in below) > len(below)


def table_records(document: Document, options: Options) -> Iterator[tuple[int, Record] | BadLine]:
    header = _find_header(document.head)
    if header is None:
        raise Invalid(
            "the CSV has no content column; name one content, text, memory, note or body "
            "in its header row, or set format=text"
        )
    width, columns = len(header.names), _distinct(header.names)
    lines = islice(document.lines(options.max_record_bytes), header.line, None)
    for line, cells, fault in rows(lines, header.delimiter, options.max_record_bytes):
        if any(cells[width:]):
            fault = "the row has more cells than the header; quote cells that hold the separator"
        elif width > 1 and cells and cells[0].lower() in _TOTALS:
            fault = "the row is a spreadsheet's total, not a memory"
        if fault:
            yield BadLine(line, document.name, fault)
        elif _holds_data(cells, header):
            yield line, plain_record(dict(zip(columns, cells, strict=False)))


def _find_header(head: str) -> _Header | None:
    """The row that names most of our fields, the content among them."""
    hint = _EXCEL_HINT.match(head)
    lines = head.split("\n")[:_SAMPLE]
    candidates = []
    for delimiter in hint[1] if hint else _DELIMITERS:
        widest = 0
        for number, line in enumerate(lines, 1):
            names = [snake_case(cell) for cell in split(line, delimiter) or []]
            cells, filled = len(names), sum(map(bool, names))
            while names and not names[-1]:
                names.pop()
            header = _Header(number, delimiter, names)
            # Under a row that is as wide, a lone "note" is a value and not a name.
            if set(names) & set(CONTENT) and (filled > widest or header.known > 1):
                candidates.append(((header.known, filled, -number, cells), header))
            widest = max(widest, filled if filled > 1 else 0)
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _is_grid(lines: list[str], delimiter: str) -> bool:
    """Whether these are columns. In prose, a space follows each comma."""
    first, *others = [split(line, delimiter) or [] for line in lines] or [[]]
    return (
        len(first) > 1
        and f"{delimiter} " not in lines[0]
        and any(first)
        and all(map(_COLUMN_NAME.fullmatch, first))
        and 2 * sum(len(cells) == len(first) for cells in others) > len(others)
    )


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        columns[name if name and name not in columns else f"{name or 'column'}_{number}"] = None
    return list(columns)


def _holds_data(cells: list[str], header: _Header) -> bool:
    if not any(cells) or len(header.names) == 1:
        return any(cells)
    is_comment = len(cells) == 1 and cells[0].startswith("# ")
    is_header = all(snake_case(c) == name for c, name in zip(cells, header.names, strict=False))
    return not (is_comment or is_header)
