"""Parsing a feed in a process of its own.

Lenient parsers take quadratic time on some markup, and only a process can be stopped in time.
"""

import json
import os
import subprocess
import sys

from app.domain.errors import Malformed
from app.domain.events.feed_entry import FeedEntry


def parse_within(seconds: float, body: bytes, content_type: str, url: str) -> list[FeedEntry]:
    try:
        child = subprocess.run(
            # -P, because the working folder may have an `app` of its own.
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps([content_type, url]).encode() + b"\n" + body,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            capture_output=True,
            timeout=seconds,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Malformed(f"The document took over {seconds:g} seconds to parse.") from None
    except subprocess.CalledProcessError:
        raise Malformed("The document could not be parsed.") from None
    result = json.loads(child.stdout)
    if isinstance(result, str):
        raise Malformed(result)
    return [FeedEntry(*entry) for entry in result]


def _main() -> None:
    # Imported here, so that the service's own process never loads the parser.
    from app.formats.feeds import read_feed

    content_type, url = json.loads(sys.stdin.buffer.readline())
    try:
        print(json.dumps(read_feed(sys.stdin.buffer.read(), content_type, url)))
    except Malformed as error:
        print(json.dumps(str(error)))


if __name__ == "__main__":
    _main()
