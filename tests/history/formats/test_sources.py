"""A file that is no history is told what it is, and what would work."""

import gzip

import pytest

from baccarat import BaccaratError
from tests.history.histories import audited

NOISE = bytes(range(256)) * 4
OTHER_FILES = {
    "png": (b"\x89PNG\r\n\x1a\n" + NOISE, "a picture"),
    "jpeg": (b"\xff\xd8\xff\xe1" + NOISE, "a picture"),
    "gif": (b"GIF89a" + NOISE, "a picture"),
    "webp": (b"RIFF\n\4\0\0WEBPVP8 " + NOISE, "a picture"),
    "heic": (b"\0\0\0\x18ftypheic" + NOISE, "a picture"),
    "tiff": (b"II*\0" + NOISE, "a picture"),
    "bmp": (b"BM\x36\4\0\0\0\0\0\0" + NOISE, "a picture"),
    "pdf": (b"%PDF-1.7\n", "PDF"),
    "sqlite": (b"SQLite format 3\0", "SQLite"),
    "film": (b"\0\0\0\x18ftypmp42" + NOISE, "neither text"),
    "gzip": (gzip.compress(NOISE, mtime=0), "neither text"),
    "empty": (b"", "empty"),
    "blank": (b" \r\n", "empty"),
}
TABLE = "<table><tr><td>winner</td></tr>\n<tr><td>B</td></tr></table>"


@pytest.mark.parametrize("name", OTHER_FILES)
def test_another_kind_of_file_is_told_what_a_history_looks_like(name):
    content, cause = OTHER_FILES[name]
    with pytest.raises(BaccaratError, match=f"{cause}.* player_cards,banker_cards,winner"):
        audited(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        f"\n<!DOCTYPE html><HTML><body>{TABLE}</body></HTML>",
        f"MIME-Version: 1.0\n\n{TABLE}",
        '<?xml version="1.0"?><ss:Workbook><ss:Row/></ss:Workbook>',
    ],
)
def test_markup_saved_as_a_workbook_is_called_by_its_name(text, encoding):
    with pytest.raises(BaccaratError, match="HTML or XML"):
        audited(text.encode(encoding))


@pytest.mark.parametrize("heading", ["PK", "SQLite", "GIF", "<id>", "BM", "BMW", "MZ", "ID3"])
def test_a_heading_that_resembles_another_format_is_a_heading(heading):
    assert audited(f"{heading},player,banker\n1,9 K,2 3\n").coups == 1
