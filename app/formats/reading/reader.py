"""From a file to its memories: unpack, detect, parse, map."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import BinaryIO
from zipfile import ZipInfo

from app.domain.errors import Invalid, Malformed
from app.formats.reading.archives import Zip, is_zip, path_of, sole_document
from app.formats.reading.dates import order_shown_by
from app.formats.reading.detection import SUFFIXES, Syntax, syntax_of
from app.formats.reading.dialects import holds_chats, json_records
from app.formats.reading.document import Document
from app.formats.reading.notes import markdown_records, text_records
from app.formats.reading.options import DateOrder, Options
from app.formats.reading.records import Mapper, Record
from app.formats.reading.results import BadLine, Exported, Result
from app.formats.reading.tables import table_records

_Parser = Callable[[Document, Options], Iterator[tuple[int, Record] | Exported | BadLine]]
_PARSERS: dict[Syntax, _Parser] = {
    "json": json_records,
    "csv": table_records,
    "markdown": markdown_records,
    "text": text_records,
}
_CONVERSATIONS = re.compile(r"conversations.*\.json", re.IGNORECASE)


def read(file: BinaryIO, options: Options) -> Iterator[Result]:
    """The same file always gives the same results. It is read from its start, and left open.

    Iterating raises `Malformed`, `Invalid` or `TooLarge` if the file as a whole is of no use.
    """
    if is_zip(file):
        yield from _read_zip(Zip(file), options)
        return
    document = sole_document(file, options.max_bytes, options.encoding)
    if _is_empty(document):
        raise Invalid("the file is empty; send JSON, CSV, Markdown or plain text")
    yield from _read_document(document, options)


def _read_zip(archive: Zip, options: Options) -> Iterator[Result]:
    members = _chat_export(archive, options) or archive.members
    archive.check(members, options.max_bytes)
    reasons = []
    for member in members:
        try:
            yield from _read_member(archive, member, options)
        except (Invalid, Malformed) as refusal:
            reasons.append(str(refusal))
            yield BadLine(1, member.filename, str(refusal))
    if len(reasons) == len(members):
        reason = reasons[0] if reasons else "it should hold JSON, CSV, Markdown or text files"
        raise Invalid(f"nothing in the zip can be read: {reason}")


def _chat_export(archive: Zip, options: Options) -> list[ZipInfo]:
    """The conversations, if this is such an export. Its other members describe the account."""
    named = [m for m in archive.members if _CONVERSATIONS.fullmatch(path_of(m).name)]
    if not named:
        return []
    archive.check(named[:1], options.max_bytes)
    first = archive.document(named[0], options.encoding)
    return named if holds_chats(first) or first.head.strip() == "[]" else []


def _read_member(archive: Zip, member: ZipInfo, options: Options) -> Iterator[Result]:
    document = archive.document(member, options.encoding)
    suffix = path_of(member).suffix.lower()
    if suffix not in SUFFIXES:
        raise Invalid("the file's name does not end in .md, .txt, .csv, .tsv, .json or .jsonl")
    if not _is_empty(document):
        yield from _read_document(document, options, suffix)


def _read_document(document: Document, options: Options, suffix: str = "") -> Iterator[Result]:
    parse = partial(_PARSERS[syntax_of(document, options.format, suffix)], document, options)

    @cache
    def date_order() -> DateOrder | None:
        if options.date_order:
            return options.date_order
        records = (entry[1] for entry in parse() if isinstance(entry, tuple))
        return order_shown_by(date for record in records for date in record.dates())

    mapper = Mapper(document.name, options.scope_from, date_order)
    for entry in parse():
        if not isinstance(entry, tuple):
            yield entry
            continue
        line, record = entry
        try:
            yield mapper.item(line, record)
        except Invalid as refusal:
            yield BadLine(line, document.name, str(refusal))


def _is_empty(document: Document) -> bool:
    return not document.head.strip() and not any(line.text.strip() for line in document.lines(0))
