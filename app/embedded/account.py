"""The user that Postgres runs as. It refuses to run as root."""

import os
import pwd
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.domain.errors import SetupError


@dataclass(frozen=True)
class Account:
    user: pwd.struct_passwd | None
    """None when Postgres can run as this process's own user."""

    @classmethod
    def choose(cls, cluster: Path) -> "Account":
        if os.geteuid() != 0:
            return cls(None)
        try:
            if cluster.exists() and (owner := cluster.stat().st_uid) != 0:
                return cls(pwd.getpwuid(owner))
            names = {user.pw_name for user in pwd.getpwall()}
            return cls(pwd.getpwnam("recollect" if "recollect" in names else "nobody"))
        except KeyError:
            raise SetupError(
                "Postgres does not run as root, and there is no user to run it as.",
                "Run as an ordinary user, or add one: useradd --system recollect",
            ) from None

    def take(self, folder: Path) -> None:
        """Hand over a folder that we created."""
        if self.user:
            os.chown(folder, self.user.pw_uid, self.user.pw_gid)

    def start(self, program: Path, cluster: Path, *args: str, **io: Any) -> subprocess.Popen[bytes]:
        """Start one of Postgres's programs on a cluster's folder."""
        identity: dict[str, Any] = {}
        path = str(cluster)
        if self.user:
            identity = {"user": self.user.pw_uid, "group": self.user.pw_gid, "extra_groups": []}
            if sys.platform == "linux":
                # The child enters its folder before it gives up root. Naming the folder this way
                # spares it the path there, so private parent folders can stay private.
                path = "/proc/self/cwd"
        try:
            return subprocess.Popen(
                [program, "-D", path, *args],
                cwd=cluster,
                env={"PATH": os.defpath, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                # Ctrl-C must not reach Postgres before the requests in flight are done.
                start_new_session=True,
                **identity,
                **io,
            )
        except OSError as error:
            who = f"the user {self.user.pw_name}" if self.user else "this user"
            raise SetupError(
                f"{program} cannot be run by {who}: {error.strerror}.",
                f"Set RECOLLECT_CACHE_DIR to a folder where {who} can run programs.",
            ) from None
