"""`Ambiguity`, the question that is raised when a file can be read in several ways or in none."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.history.columns.layout import ColumnLayout
from baccarat.history.findings import naming_options
from baccarat.history.settings import Settings
from baccarat.i18n import _, printable
from baccarat.presentation.data import Json, plain
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.presentation.widths import aligned, width

ROWS_SHOWN = 8
_ROWS_PRINTED, _COLUMNS_PRINTED, _WIDEST_PRINTED = 4, 40, 22


# A mapping file's keys, such as `version`, `columns`, `codes`, `encoding` and `sheet`.
MappingData = dict[str, int | str | dict[str, str | list[str]]]


class ColumnHeading(TypedDict):
    name: str
    role: Annotated[str | None, Field("What the column holds, or null if that is not known.")]


class PreviewRows(TypedDict):
    sheet: str | None
    columns: list[ColumnHeading]
    rows: list[list[str]]


class AmbiguityContent(TypedDict):
    """A question about a file, without the preview of its rows."""

    message: str
    words: Annotated[list[str], Field("Results whose meaning is not known.")]
    answers: Annotated[
        list[MappingData], Field("The possible readings. Send one back as a `mapping`.")
    ]
    offers: Annotated[list[str], Field("Each of the `answers` in a sentence.")]


class Offer(NamedTuple):
    """One answer that the user can choose: the settings that it implies, and its description."""

    settings: Settings
    description: str


class Preview(NamedTuple):
    """A few rows of a file with each column's role, which are shown beside a question."""

    sheet: str | None
    names: Sequence[str]
    roles: Mapping[int, str]
    rows: Sequence[Sequence[str]]

    def data(self) -> PreviewRows:
        return {
            "sheet": self.sheet,
            "columns": [
                {"name": printable(name), "role": self.roles.get(column)}
                for column, name in enumerate(self.names)
            ],
            "rows": [[printable(cell, 60) for cell in row] for row in self.rows],
        }

    def lines(self, widest: int = 200) -> list[str]:
        """Lay the rows out for a terminal. Columns that do not fit in `widest` continue below."""
        rows = [self.names, *self.rows[:_ROWS_PRINTED]]
        filled = [c for c in range(len(self.names)) if any(row[c].strip() for row in rows)]
        rows[0] = [name or f"({number})" for number, name in enumerate(self.names, 1)]
        columns = [
            [printable(row[c].strip(), _WIDEST_PRINTED) for row in rows]
            for c in filled[:_COLUMNS_PRINTED]
        ]
        above, lines = list[str](), [""] * len(rows)
        for cells in columns:
            size = max(map(width, cells))
            if lines[0] and width(lines[0]) + 2 + size > widest:
                above, lines = [*above, *lines, ""], [""] * len(rows)
            lines = [f"{a}  {aligned(b, '<', size)}" for a, b in zip(lines, cells, strict=True)]
        return [line.rstrip() for line in above + lines if columns]


def preview_of(layout: ColumnLayout, rows: Sequence[Sequence[str]] = ()) -> Preview:
    """Return a preview of these rows, or by default of the file's first rows."""
    grid = layout.grid
    return Preview(grid.sheet, grid.names, layout.roles(), (rows or grid.sample)[:ROWS_SHOWN])


class Ambiguity(BaccaratError):
    """A history was not read, because it could be read in several ways or in none.

    Each of `answers` is a complete reading that can be given as `mapping`. The best comes first.
    """

    def __init__(
        self,
        reason: str,
        offers: Sequence[Offer] = (),
        preview: Preview | None = None,
        words: Sequence[str] = (),
        role: str = "winner",
    ) -> None:
        lines = [reason, *(preview.lines() if preview else ())]
        if offers:
            one = _("If this is right, add its options to the command:")
            lines.append(one if len(offers) == 1 else _("Add the options of the right one:"))
        for number, (settings, description) in enumerate(offers, 1):
            lines += [f"{number}. {description}", f"  {printable(settings.options(), 5000)}"]
        if not offers or role != "winner":
            lines.append(_("Say what a column holds, like --column {role}=NAME.", role=role))
        super().__init__("\n".join(lines if naming_options.get() else lines[:1]), list(words))
        self._reason, self._offers, self._preview, self._words = reason, offers, preview, words
        self._role = role

    @property
    def answers(self) -> list[Json]:
        return [offer.settings.document() for offer in self._offers]

    def to_dict(self) -> Json:
        """Return the question as the API gives it. `offers` describes each of the `answers`."""
        return plain({**ambiguity_content(self), "preview": ambiguity_preview(self)})


def ambiguity_content(ambiguity: Ambiguity) -> AmbiguityContent:
    return {
        "message": ambiguity._reason,
        "words": list(ambiguity._words),
        "answers": ambiguity.answers,
        "offers": [offer.description for offer in ambiguity._offers],
    }


def ambiguity_preview(ambiguity: Ambiguity) -> PreviewRows | None:
    return ambiguity._preview.data() if ambiguity._preview else None
