"""A file that one program holds open, and whose end it rewrites."""

import os
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, using_file
from baccarat.history.writer import lock_history
from baccarat.i18n import _, quoted


class LockedFile:
    """Opens or creates a file, and locks it until `close`.

    The file is changed in place. Writing a new copy would take longer the longer the file is, and
    the copy would not be locked.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        with using_file(path), ExitStack() as stack:
            # A folder is let through, because opening it gives a more exact error.
            if self.path.exists() and not (self.path.is_file() or self.path.is_dir()):
                message = _("{path} is not an ordinary file. Choose another file.")
                raise BaccaratError(message.format(path=quoted(path)), path)
            self.path.open("ab").close()  # Create the file if it is missing, without emptying it.
            self._file = stack.enter_context(self.path.open("r+b", buffering=0))
            self.size = lock_history(self._file, self.path)
            self._last_seen = _version_of(os.fstat(self._file.fileno()))
            stack.pop_all()

    def read(self, start: int = 0, most: int = -1) -> bytes:
        with using_file(self.path):
            self._file.seek(start)
            return self._file.read(most)

    def replace_end(self, start: int, new: bytes) -> None:
        """Replace everything from byte `start` with `new`, and wait until it is on the disk.

        If that fails, the old bytes are put back.
        """
        with using_file(self.path):
            self._check_unchanged()
            old = self.read(start)
            # Adding or taking back a coup does not have to touch the rows before it.
            kept = min(len(old), len(new)) if new.startswith(old) or old.startswith(new) else 0
            try:
                # Shorter text is padded with newlines to cover the old text. Then no part of an old
                # row remains if the program is killed before it has shortened the file.
                self._write(start + kept, new[kept:].ljust(len(old) - kept, b"\n"))
                self._end_at(start + len(new))
            except OSError:
                self._write(start + kept, old[kept:])
                self._end_at(start + len(old))
                raise

    def _check_unchanged(self) -> None:
        """Raise an error if a program that ignores the lock, like an editor, has saved the file."""
        if not self.path.exists() or _version_of(self.path.stat()) != self._last_seen:
            message = _(
                "Another program has changed or moved {path}, so this was not saved. Quit, and "
                "open the file again."
            )
            raise BaccaratError(message.format(path=quoted(self.path)), self.path)

    def _write(self, start: int, data: bytes) -> None:
        self._file.seek(start)
        rest = memoryview(data)
        while rest:
            rest = rest[self._file.write(rest) :]

    def _end_at(self, size: int) -> None:
        self.size = self._file.truncate(size)
        self._last_seen = _version_of(os.fstat(self._file.fileno()))
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()


def _version_of(status: os.stat_result) -> tuple[int, int, int]:
    """Return what changes when a file is written to or replaced."""
    return status.st_ino, status.st_size, status.st_mtime_ns
