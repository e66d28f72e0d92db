"""Simulated coups, and writing them out in other people's shapes."""

import csv
import io
from functools import cache
from pathlib import Path

import baccarat
from baccarat.history import audit
from baccarat.history.writer import coup_line, header_line

SAMPLES = Path(__file__).with_name("samples")
STAKES = (
    {"banker": "11.11"},
    {"player": 10},
    {"banker": 1250, "tie": 5},
    {},
    {"player-pair": 1, "banker": 20},
)


@cache
def played(coups=200, seed=7):
    game = baccarat.Game(seed=seed, bankroll=10**9)
    return tuple(game.play(STAKES[n % len(STAKES)]) for n in range(coups))


def own_rows(coups=200):
    """The product's own format, as a dictionary a row."""
    table = baccarat.load_table()
    bets = list(table.bets.values())
    text = header_line(table, bets) + "".join(coup_line(table, one, bets) for one in played(coups))
    return list(csv.DictReader(io.StringIO(text)))


def as_csv(rows, **dialect):
    rows = list(rows)
    if isinstance(rows[0], dict):
        rows = [list(rows[0]), *(row.values() for row in rows)]
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [list(rows[0]), *(list(r.values()) for r in rows)] if is_keyed(rows) else rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def is_keyed(rows):
    return bool(rows) and isinstance(rows[0], dict)


def file_of(content):
    if isinstance(content, list):
        content = as_csv(content)
    return io.BytesIO(content if isinstance(content, bytes) else content.encode())


def audited(content, **options):
    return audit(file_of(content), **options)


def found(result):
    return [(finding.record, finding.kind) for finding in result.findings]


def notes(result):
    return " ".join(note.message for note in result.notes)
