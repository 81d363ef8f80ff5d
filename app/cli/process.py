"""What the long-running commands have in common."""

import logging
import signal
import sys


def prepare_process() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Leave through the `with` blocks, so that the embedded Postgres stops cleanly.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN or stop == signal.SIGINT:
            signal.signal(stop, lambda *_: sys.exit(0))
