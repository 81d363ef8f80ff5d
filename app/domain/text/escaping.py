"""Making stored text safe to put in a line of a prompt or a file."""

import re

# XML cannot hold these, and a terminal would obey them.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
# HTML passes through Markdown, and a coding agent reads `@path` as a file to include.
_ACTIVE_IN_MARKDOWN = re.compile(r"(?<!\\)(\\*+)(<|(?<!\w)@|(?<=\])[(:]|(?<=[\]!])\[)")


def clean(text: str) -> str:
    """With one kind of line break, and no control characters."""
    return _LINE_BREAK.sub("\n", _CONTROLS.sub("\ufffd", text))


def one_line(text: str) -> str:
    return clean(text).replace("\n", "\\n")


def inert(line: str) -> str:
    """For the rest of a line of Markdown: no tags, links, images, references or includes."""
    is_active = "<" in line or "@" in line or "]" in line
    return _ACTIVE_IN_MARKDOWN.sub(r"\1\1\\\2", line) if is_active else line
