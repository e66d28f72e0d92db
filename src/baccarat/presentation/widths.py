"""Text measured in columns, of which a Chinese character takes two."""

import re
from textwrap import TextWrapper
from unicodedata import east_asian_width

_FILLER = "\0"
# After a wide character, but not before a closing mark or after an opening one.
_BREAK = re.compile(f"(?<={_FILLER})(?<![（［]{_FILLER})(?![，。、；：？！）］”])")


def with_fillers(text: str) -> str:
    """With a filler after each wide character, for code that takes a length for a width."""
    return "".join(c + _FILLER * (east_asian_width(c) in "WF") for c in without_fillers(text))


def without_fillers(text: str) -> str:
    return text.replace(_FILLER, "")


def width(text: str) -> int:
    return len(with_fillers(text))


def aligned(text: str, side: str, columns: int) -> str:
    """`side` is <, ^ or >, as in a format."""
    return without_fillers(f"{with_fillers(text):{side}{columns}}")


class _Wrapper(TextWrapper):
    def _split(self, text: str) -> list[str]:
        return [part for word in super()._split(text) for part in _BREAK.split(word) if part]


def wrapped(text: str, columns: int) -> list[str]:
    return [without_fillers(line) for line in _Wrapper(columns).wrap(with_fillers(text))]
