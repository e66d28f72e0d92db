"""Open a history from a path or a stream, detect its format from its contents, and yield grids."""

import codecs
import io
import os
import re
import shutil
import stat
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, TextIO, TypeAlias

from baccarat.errors import BaccaratError, unknown, using_file
from baccarat.history.cells.numbers import cell_text
from baccarat.history.findings import ROW, SHEET_ROW, Place, with_option
from baccarat.history.formats import workbook
from baccarat.history.formats.delimited import text_grid
from baccarat.history.formats.grids import FileContext, Grid, GridRow
from baccarat.history.formats.json_rows import json_grids
from baccarat.history.formats.json_values import json_kind
from baccarat.history.formats.lists import table_or_list
from baccarat.history.settings import Settings
from baccarat.i18n import N_, _, prose, quoted

Source: TypeAlias = str | PathLike[str] | IO[bytes]
Progress: TypeAlias = Callable[[int, int | None], object]

# A file is not text if it has more than one control character in this many.
_CHARACTERS_PER_CONTROL = 20
# The encodings that spreadsheet programs use for English, Finnish and Chinese.
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "gb18030",
    "big5",
]
# How many bytes are read ahead to detect the format. chardet looks at no more.
_DETECTION_BYTES = 200_000
EXAMPLE = N_(
    "A history is a CSV file, a spreadsheet or JSON with a row for each coup, under headings "
    "such as player_cards,banker_cards,winner."
)
# Files that are often mistaken for a history, by how they begin.
_OTHER_FILES = {
    rb"%PDF-": N_("This is a PDF file. Export the history from its source as a workbook or CSV."),
    rb"SQLite format 3\0": N_(
        "This is an SQLite database. Export the table that holds the history as CSV."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|mif1|avif)|II\*\0|MM\0\*"
    rb"|BM....\0\0\0\0": N_("This is a picture, which cannot be read."),
}
_MARKUP = re.compile(r"\s*(?:mime-version:|<[a-z!?].*</[\w:]+>)", re.IGNORECASE | re.DOTALL)


class Stream(io.RawIOBase):
    """A file whose `start` can be examined before it is read, even if it is a pipe."""

    def __init__(self, file: IO[bytes], progress: Progress | None, stack: ExitStack) -> None:
        self._file, self._progress, self._stack = file, progress, stack
        self._size, self._bytes_read = None, 0
        with suppress(OSError, AttributeError):
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode):
                self._size = status.st_size
        # A file with no `seekable` method counts as a pipe, since `bool()` is False. So does one
        # that is not at its start.
        self._seekable = getattr(file, "seekable", bool)() and not file.tell()
        self.start = b""
        while len(self.start) < _DETECTION_BYTES and (
            more := file.read(_DETECTION_BYTES - len(self.start))
        ):
            if not isinstance(more, bytes):
                raise BaccaratError(_('Open the file in binary mode, with "rb".'), file)
            self.start += more

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        """Do nothing. Whoever opened the file closes it, and it may have to be read again."""

    def readinto(self, buffer: Any) -> int:
        data = self.start[self._bytes_read : self._bytes_read + len(buffer)] or self._file.read(
            len(buffer)
        )
        buffer[: len(data)] = data
        self._bytes_read += len(data)
        if self._progress:
            self._progress(self._bytes_read, self._size)
        return len(data)

    def rewind(self) -> IO[bytes]:
        """Restart this stream, and return its seekable file. A pipe is copied to a file first."""
        if not self._seekable:
            copy = self._stack.enter_context(TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(self, copy)
            self._file, self._seekable = copy, True
        self._bytes_read = 0
        self._file.seek(len(self.start))
        return self._file


@contextmanager
def open_source(source: Source, name: str, progress: Progress | None) -> Iterator[Stream]:
    with using_file(name), ExitStack() as stack:
        if isinstance(source, str | PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        elif not hasattr(source, "read"):
            raise BaccaratError(_("Give a history as a path or a binary file."), source)
        yield Stream(source, progress, stack)


def wrong_encoding(name: str | None) -> BaccaratError:
    message = _(
        "The file cannot be read as {name}. Name its encoding, such as utf-8, utf-16-le, cp1252, "
        "gb18030 or big5.",
        name=quoted(name),
    )
    return BaccaratError(with_option(message, "--encoding " + _("NAME")), name)


def _encoding(start: bytes, given: str | None) -> str | None:
    import chardet

    if not given:
        # chardet takes text that starts with letters such as BM or MZ for a picture or a program.
        start = b" " + start if start[:2].isalpha() else start
        found = chardet.detect(
            start, include_encodings=_ENCODINGS, no_match_encoding="gb18030", compat_names=False
        )["encoding"]
        return "utf-8" if found == "ascii" else found  # The rest of the file may not be ASCII.
    # Accept only codecs that refuse a lone surrogate. Others, such as unicode_escape, can decode to
    # one, which cannot be printed.
    try:
        "\ud800".encode(given)
    except UnicodeEncodeError:
        return given
    except (LookupError, ValueError):
        pass
    raise wrong_encoding(given)


def text_grids(stream: Stream, context: FileContext) -> Iterator[Grid]:
    encoding = context.encoding = _encoding(stream.start, context.settings.encoding)
    start = codecs.getincrementaldecoder(encoding)().decode(stream.start) if encoding else ""
    controls = len(re.findall("[\0-\x08\x0e-\x19]", start))
    if not encoding or _CHARACTERS_PER_CONTROL * controls > len(start):
        message = _("If it is text, name its encoding.")
        message = prose([_("This is neither text nor a workbook."), _(EXAMPLE), message])
        raise BaccaratError(with_option(message, "--encoding " + _("NAME")))
    has_bom, start = start.startswith("\ufeff"), re.sub("\r\n?", "\n", start.removeprefix("\ufeff"))
    if not start.strip():
        raise BaccaratError(prose([_("The file is empty."), _(EXAMPLE)]))
    if _MARKUP.match(start):
        reason = _(
            "This is HTML or XML, whatever its name says. Open it in a spreadsheet program, and "
            "save it as .xlsx or CSV."
        )
        raise BaccaratError(reason)

    def text(*, again: bool = True) -> TextIO:
        if again:
            stream.rewind()
        reader = io.TextIOWrapper(io.BufferedReader(stream, 2**16), encoding)
        reader.read(has_bom)  # Skip the byte order mark, which is one character, if there is one.
        return reader

    if kind := json_kind(start):
        context.format = kind
        yield from json_grids(text, context)
    else:
        yield text_grid(text(again=False), start, context)


def _sheet_rows(sheet: workbook.Sheet, several: bool) -> Iterator[GridRow]:
    last = 0
    for number, values in sheet.rows:
        place: Place = (SHEET_ROW, sheet.name, number) if several else (ROW, number)
        if last and number > last + 1:
            yield place, []  # One empty row stands for all those that the sheet left out.
        last = number
        yield place, list(map(cell_text, values))


def sheet_grids(stream: Stream, context: FileContext) -> Iterator[Grid]:
    """Yield a grid for each visible sheet, or only for the one that the user chose."""
    context.format, wanted = "workbook", context.settings.sheet
    names = [sheet.name for sheet in workbook.sheets(stream.rewind())]
    if wanted is not None and wanted.lower() not in map(str.lower, names):
        raise unknown(
            _("The workbook has no sheet {name}.", name=quoted(wanted)), wanted, names or "–"
        )
    for sheet in workbook.sheets(stream.rewind()):
        if wanted is None and sheet.hidden:
            message = _(
                "The sheet {name} is hidden, and is read only if it is chosen.",
                name=quoted(sheet.name),
            )
            context.log.note(
                "left_over", with_option(message, Settings(sheet=sheet.name).options())
            )
        elif wanted is None or wanted.lower() == sheet.name.lower():
            grid = table_or_list(_sheet_rows(sheet, len(names) > 1), context)
            grid.sheet = sheet.name
            if grid.sample:
                yield grid


def grids_in(
    stream: Stream, context: FileContext, *, again: bool = False
) -> Generator[Grid, None, None]:
    """Yield the grids of a file in any format. Pass `again` if the stream has been read before."""
    if again:
        stream.rewind()
    for signature, reason in _OTHER_FILES.items():
        if re.match(signature, stream.start, re.DOTALL):
            raise BaccaratError(prose([_(reason), _(EXAMPLE)]))
    read = sheet_grids if stream.start.startswith(workbook.SIGNATURES) else text_grids
    yield from read(stream, context)
