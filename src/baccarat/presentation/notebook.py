"""Shows a result in a notebook, as a title, some sentences and small tables.

A notebook calls a result's `_repr_html_` method. That method calls the `notebook` module of its own
feature, and imports it late if the module needs the result's class.
"""

from html import escape

from baccarat.i18n import current_language, printable
from baccarat.presentation.tables import FigureTable

# Notebooks read text between dollar signs as mathematics, except inside these classes.
_NOT_MATHEMATICS = "tex2jax_ignore mathjax_ignore"
MOST_ROWS = 10  # A list of any length, such as an audit's findings, shows only this many.
_LONGEST_TEXT = 2000  # A longer sentence can only come from a user's file, and is shortened.


def notebook_html(title: str, *parts: str | FigureTable) -> str:
    """Return HTML for the parts, in their order. Empty parts are left out.

    All text is escaped, so nothing that a user wrote can become markup.
    """
    body = "".join(_paragraph(part) if isinstance(part, str) else _table(part) for part in parts)
    opening = f'<div class="{_NOT_MATHEMATICS}" lang="{current_language.get()}">'
    return f"{opening}<p><strong>{_text(title)}</strong></p>{body}</div>"


def _text(words: str) -> str:
    return "<br>".join(escape(printable(line, _LONGEST_TEXT)) for line in words.split("\n"))


def _paragraph(words: str) -> str:
    return f"<p>{_text(words)}</p>" if words else ""


def _row(tag: str, cells: list[str]) -> str:
    aligned = (
        f'<{tag} style="text-align: {"right" if column else "left"}">{_text(cell)}</{tag}>'
        for column, cell in enumerate(cells)
    )
    return f"<tr>{''.join(aligned)}</tr>"


def _table(table: FigureTable) -> str:
    if not table.rows:
        return ""
    head, body = _row("th", table.headings), "".join(_row("td", row) for row in table.rows)
    # JupyterLab would otherwise centre the table, away from the sentences.
    return f'<table style="margin-left: 0"><thead>{head}</thead><tbody>{body}</tbody></table>'
