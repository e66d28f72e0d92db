"""Writing the user's files: whole or not at all, and never over a file of another kind."""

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

_START = 100_000  # Bytes that tell a file's kind.


class FileKind(NamedTuple):
    name: str
    starts: Callable[[bytes], object]


def _starting(pattern: bytes) -> Callable[[bytes], object]:
    return re.compile(rb"(?is)(?:\xef\xbb\xbf)?\s*" + pattern).match


HTML = FileKind(N_("an HTML page"), _starting(rb"<(!doctype html|html)"))
SVG = FileKind(N_("an SVG picture"), _starting(rb"(<[?!][^>]*>\s*)*<svg"))
PNG = FileKind(N_("a PNG picture"), _starting(rb"\x89PNG"))
PDF = FileKind(N_("a PDF document"), _starting(rb"%PDF-"))
PAR_SHEET = FileKind(N_("a par sheet"), _starting(rb"\W*bet\W+when"))


def escape_formula(cell: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def check_output(path: str | PathLike[str], kind: FileKind) -> None:
    """Call this before long work too, so that the work is not wasted."""
    with using_file(path):
        Path(path).parent.stat()
        if not (Path(path).is_file() or Path(path).is_dir()):
            return
        with Path(path).open("rb") as file:
            start = file.read(_START)
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "")
    if start and not kind.starts(start):
        message = _("{path} holds something other than {kind}. Choose another file.")
        raise BaccaratError(message.format(path=quoted(path), kind=_(kind.name)), path)


def write_output(path: str | PathLike[str], kind: FileKind, content: str | bytes) -> None:
    check_output(path, kind)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with using_file(path):
        if Path(path).exists() and not Path(path).is_file():  # A pipe or a device.
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".baccarat-{secrets.token_hex(8)}")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
