"""What a cluster's folder says about the server that runs on it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PID_FILE = "postmaster.pid"
SOCKET = ".s.PGSQL.5432"


@dataclass(frozen=True)
class Postmaster:
    pid: int
    cluster: Path
    socket_dir: Path
    is_ready: bool

    @classmethod
    def read(cls, cluster: Path) -> "Postmaster | None":
        """The server that last ran here, unless it stopped cleanly. It may be dead."""
        try:
            pid, _, _, _, sockets, _, _, status = (cluster / PID_FILE).read_text().splitlines()[:8]
            return cls(int(pid), cluster, Path(sockets), status.strip() == "ready")
        except (FileNotFoundError, ValueError):
            return None

    @property
    def is_alive(self) -> bool:
        # The id may belong to a zombie or, after a reboot, to some other program.
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
                return False
            with suppress(psutil.AccessDenied):
                return Path(process.cwd()) == self.cluster
            return True
        return False
