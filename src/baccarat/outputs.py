"""Writes the files that a user asks for, such as reports and pictures.

A file is replaced atomically, so a failed write leaves the old one intact. An existing file is
replaced only by one of the same kind, so that a mistyped `--report history.csv` cannot destroy a
hand history.
"""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from baccarat.errors import BaccaratError, using_file
from baccarat.i18n import N_, _, quoted

_BYTES_TO_INSPECT = 100_000  # How much of an existing file is read to recognise its kind.


class FileKind(NamedTuple):
    name: str  # For error messages.
    matches: Callable[[bytes], object]  # Returns a true value for the first bytes of such a file.


def _start_matcher(pattern: bytes) -> Callable[[bytes], object]:
    """Return a test for `pattern` at a file's start, after any byte order mark and whitespace."""
    return re.compile(rb"(?is)(?:\xef\xbb\xbf)?\s*" + pattern).match


HTML = FileKind(N_("an HTML page"), _start_matcher(rb"<(!doctype html|html)"))
SVG = FileKind(N_("an SVG picture"), _start_matcher(rb"(<[?!][^>]*>\s*)*<svg"))
PNG = FileKind(N_("a PNG picture"), _start_matcher(rb"\x89PNG"))
PDF = FileKind(N_("a PDF document"), _start_matcher(rb"%PDF-"))
PAR_SHEET = FileKind(N_("a par sheet"), _start_matcher(rb"\W*bet\W+when"))


def escape_formula(cell: str) -> str:
    """Prefix a CSV cell with an apostrophe if a spreadsheet would otherwise run it as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def check_output(path: str | PathLike[str], kind: FileKind) -> None:
    """Raise if `path` has no folder, is not writable, or holds a file of another kind.

    `write_output` calls this. Call it before a long computation too, so that a bad path is reported
    before the work is done.
    """
    with using_file(path):
        Path(path).parent.stat()
        if not (Path(path).is_file() or Path(path).is_dir()):
            return
        with Path(path).open("rb") as file:
            start = file.read(_BYTES_TO_INSPECT)
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "")
    if start and not kind.matches(start):
        message = _("{path} holds something other than {kind}. Choose another file.")
        raise BaccaratError(message.format(path=quoted(path), kind=_(kind.name)), path)


def write_output(path: str | PathLike[str], kind: FileKind, content: str | bytes) -> None:
    """Write `content` to a temporary file, and then rename that file to `path`."""
    check_output(path, kind)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with using_file(path):
        # A pipe or a device cannot be replaced by renaming, so it is written directly.
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        temporary = target.with_name(f".baccarat-{secrets.token_hex(8)}")
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
