"""One process at a time owns a data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from app.domain.errors import SetupError


class FolderInUse(SetupError):
    pass


def ensure_folder(folder: Path, mode: int, setting: str) -> None:
    """Create a folder if it is missing. One that exists keeps its permissions."""
    try:
        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            missing.mkdir(exist_ok=True)
            missing.chmod(mode if missing == folder else 0o755)
        if not folder.is_dir():
            raise NotADirectoryError(0, "it is not a folder")
    except OSError as error:
        raise SetupError(
            f"The folder {folder} cannot be created: {error.strerror}.",
            f"Set {setting} to a folder that you can write to.",
        ) from None


@contextmanager
def own(data_dir: Path) -> Iterator[None]:
    """The operating system releases the lock if its holder is killed."""
    holder = data_dir / "owner.pid"
    lock = FileLock(data_dir / "owner.lock", mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        pid = f" (pid {holder.read_text()})" if holder.exists() else ""
        raise FolderInUse(
            f"Recollect is already running on the data folder {data_dir}{pid}.",
            "Use that one or stop it, or set RECOLLECT_DATA_DIR to another folder. "
            "If it is `recollect worker`, start it after `recollect serve`.",
        ) from None
    try:
        holder.write_text(str(os.getpid()))
        yield
    finally:
        holder.unlink(missing_ok=True)
        lock.release()
