"""Figures in rows, which the terminal and the reports both print."""

from typing import NamedTuple


class FigureTable(NamedTuple):
    """The first column is words, and the rest are figures."""

    headings: list[str]
    rows: list[list[str]]
