"""Asking the user, where a file can be read in two ways or in none."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from baccarat.errors import BaccaratError
from baccarat.history.findings import naming_options
from baccarat.history.settings import Settings
from baccarat.i18n import _, printable
from baccarat.presentation.data import Json, plain
from baccarat.presentation.widths import aligned, width

ROWS_SHOWN = 8
_ROWS_PRINTED, _COLUMNS_PRINTED, _WIDEST_PRINTED = 3, 12, 18


class Doubt(Exception):
    """A question whose `answers` have not been tried yet. `words` are unknown results."""

    def __init__(
        self,
        reason: str,
        answers: Iterable[Settings] = (),
        words: Iterable[str] = (),
        role: str = "winner",
    ) -> None:
        super().__init__(reason)
        self.answers, self.words, self.role = list(answers), list(words), role


class Preview(NamedTuple):
    """A file's first rows, with each column's role as far as it is known."""

    sheet: str | None
    names: Sequence[str]
    roles: Mapping[int, str]
    rows: Sequence[Sequence[str]]

    def data(self) -> Json:
        return {
            "sheet": self.sheet,
            "columns": [
                {"name": printable(name), "role": self.roles.get(column)}
                for column, name in enumerate(self.names)
            ],
            "rows": [[printable(cell, 60) for cell in row] for row in self.rows],
        }

    def lines(self) -> list[str]:
        rows = [self.names, *self.rows[:_ROWS_PRINTED]]
        filled = [c for c in range(len(self.names)) if any(row[c].strip() for row in rows)]
        columns = [
            [f"({c + 1})", *(printable(row[c].strip(), _WIDEST_PRINTED) for row in rows)]
            for c in filled[:_COLUMNS_PRINTED]
        ]
        even = [[aligned(cell, "<", max(map(width, cells))) for cell in cells] for cells in columns]
        lines = ("  " + "  ".join(row) for row in zip(*even, strict=True))
        return [line.rstrip() for line in lines if line.strip()]


class Ambiguity(BaccaratError):
    """A history was not read, because it could be read in two ways or in none.

    Each of `answers` has been tried on the first rows, and can be given as `mapping`.
    """

    def __init__(
        self, doubt: Doubt, answers: Sequence[Settings], preview: Preview | None = None
    ) -> None:
        lines = [str(doubt), *(preview.lines() if preview else ())]
        if answers:
            one = _("If this is right, add it to the command:")
            lines.append(one if len(answers) == 1 else _("Add the one that is right:"))
            lines += [f"  {printable(answer.options(), 1000)}" for answer in answers]
        if not answers or doubt.role != "winner":
            lines.append(_("Say what a column holds, like --column {role}=NAME.", role=doubt.role))
        super().__init__("\n".join(lines if naming_options.get() else lines[:1]), doubt.words)
        self._doubt, self._answers, self._preview = doubt, answers, preview

    @property
    def answers(self) -> list[Json]:
        return [answer.document() for answer in self._answers]

    def to_dict(self) -> Json:
        """The question as the API gives it."""
        return plain(
            {
                "message": str(self._doubt),
                "preview": self._preview and self._preview.data(),
                "words": self._doubt.words,
                "answers": self.answers,
            }
        )
