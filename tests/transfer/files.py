"""Build files in memory, and read them."""

import io
import json
import zipfile

from app.domain.draft import Draft
from app.formats.reading import BadLine, Item, Options, read

LIMITS = {"max_bytes": 2**24, "max_record_bytes": 2**16}


def results(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(read(io.BytesIO(data), Options(**LIMITS | options)))


def fields(data, **options):
    """Those of each memory, in a file where every record makes a valid draft."""
    found = results(data, **options)
    for item in found:
        assert isinstance(item, Item), item
        drafted = {k: v for k, v in item.fields.items() if k not in ("entities", "relations")}
        Draft.model_validate(drafted | {"scope": "test"})
    return [item.fields for item in found]


def contents(data, **options):
    return [memory["content"] for memory in fields(data, **options)]


def outline(data, **options):
    """Each result's line, with its content, or None if it is bad."""
    return [
        (result.line, None if isinstance(result, BadLine) else result.fields["content"])
        for result in results(data, **options)
    ]


def jsonl(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return buffer.getvalue()
