"""A table of formatted numbers, which both the terminal and the HTML reports can print."""

from typing import NamedTuple


class FigureTable(NamedTuple):
    """A table whose first column holds labels, and whose other columns hold numbers."""

    headings: list[str]
    rows: list[list[str]]
