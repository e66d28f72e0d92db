"""The roads drawn with text for the terminal. They can be read without colour too."""

from collections.abc import Sequence

from rich.text import Text

from baccarat.game.words.names import side_letter
from baccarat.i18n import _, labelled
from baccarat.presentation.colours import colour_name
from baccarat.presentation.terminal import STYLES
from baccarat.roads.boards import Roads
from baccarat.roads.cells import ROWS, Cell, Mark, Ring
from baccarat.roads.pairs import PAIR_MARKS
from baccarat.roads.words import ask_heading, road_names, roads_disclaimer

_MARKS = {"red": "●", "blue": "○"}
_LEAST_COLUMNS = 8


def _cell(cell: Cell) -> Text:
    if isinstance(cell, Mark):
        return Text.assemble((_MARKS[cell.colour], STYLES[cell.colour]))
    shown = Text.assemble((side_letter(cell.winner or "tie"), STYLES[cell.winner or "tie"]))
    if isinstance(cell, Ring) and cell.ties:
        shown.append(str(cell.ties), STYLES["tie"])
    shown.append(PAIR_MARKS[cell.player_pair, cell.banker_pair])
    return shown


def _board(title: str, cells: Sequence[Cell], width: int) -> list[Text]:
    """Draw one road. If it is wider than `width` characters, show only its last columns."""
    texts = {(cell.column, cell.row): _cell(cell) for cell in cells}
    cell_width = max([2, *(text.cell_len for text in texts.values())])
    if any(text.cell_len > 1 for text in texts.values()):
        cell_width += 1  # Leave a space after the widest cells too.
    end = max([_LEAST_COLUMNS, *(column + 1 for column, _row in texts)])
    start = max(0, end - max(1, width // cell_width))
    if start:
        title = _("{road} (the last {count} columns)", road=title, count=end - start)
    rows = [Text.assemble((title, "bold"))]
    for row in range(ROWS if cells else 1):
        line = Text()
        for column in range(start, end):
            text = texts.get((column, row)) or Text.assemble(("·", "dim"))
            line += text + " " * (cell_width - text.cell_len)
        line.rstrip()
        rows.append(line)
    return rows


def roads_picture(roads: Roads, width: int) -> Text:
    names = road_names()
    lines: list[Text] = []
    for road, title in names.items():
        lines += [*_board(title, getattr(roads, road), width), Text()]
    lines.append(Text.assemble((_("Ask road"), "bold")))
    for side, marks in roads.ask.items():
        line = Text(labelled(ask_heading(side), ""))
        line += Text(", ").join(
            Text.assemble((f"{_MARKS[colour]} {colour_name(colour)}", STYLES[colour]))
            if colour
            else Text("–")
            for colour in marks.values()
        )
        lines.append(line)
    key = _(
        "B Banker, P Player, T tie. A number counts ties. ' Banker pair, . Player pair, : both. "
        "● red, ○ blue."
    )
    return Text("\n").join([*lines, Text(), Text(key, "dim"), Text(roads_disclaimer(), "dim")])
