"""The roads as an SVG picture.

Everything that a colour shows is also shown by a shape or a letter. Each cell's shape is drawn
around (0, 0), and then moved into place.
"""

from collections.abc import Mapping, Sequence

from baccarat.game.words.names import side_letter
from baccarat.i18n import _
from baccarat.presentation.svg import BLUE, GREEN, INK, RED, picture, place_at, tag, text
from baccarat.roads.cells import ROWS, RUNS_BACK, AskRoad, Bead, Cell, Colour, Mark, Ring
from baccarat.roads.words import ask_heading, road_names, roads_disclaimer

COLOURS = {"banker": RED, "player": BLUE, "tie": GREEN, "red": RED, "blue": BLUE}
CELL, MARGIN = 24, 16  # In pixels.
_LEAST_BEAD_COLUMNS = 14  # Room for 84 coups, which is about one shoe.
_ASK_ROAD_COLUMNS = 11  # The space to the right of the bead plate.


def _letter(letter: object, fill: str) -> str:
    return text(letter, 0, 4, 11, fill, text_anchor="middle", font_weight="bold")


def _pair_dots(cell: Bead | Ring) -> str:
    dots = ((cell.banker_pair, -7.5, RED), (cell.player_pair, 7.5, BLUE))
    return "".join(
        tag("circle", cx=at, cy=at, r=3.5, fill=fill, stroke="#fff") for on, at, fill in dots if on
    )


def _bead(bead: Bead) -> str:
    disc = tag("circle", r=10, fill=COLOURS[bead.winner])
    return disc + _letter(side_letter(bead.winner), "#fff") + _pair_dots(bead)


def _ring(ring: Ring) -> str:
    shape = ""
    if ring.winner:
        colour = COLOURS[ring.winner]
        shape = tag("circle", r=9, fill="none", stroke=colour, stroke_width=2.5)
        shape += _letter(side_letter(ring.winner), colour)
    if ring.ties:
        shape += tag("path", d="M-10 10L-4 4M4-4L10-10", stroke=GREEN, stroke_width=2.5)
    if ring.ties > 1 or not ring.winner:
        badge = tag("circle", r=6, fill=GREEN) + text(
            ring.ties, 0, 3, 9, "#fff", text_anchor="middle"
        )
        shape += place_at(6, -6, badge) if ring.winner else badge
    return shape + _pair_dots(ring)


def _mark(road: str, colour: Colour) -> str:
    # Red marks are the larger or heavier ones, for those who cannot tell the colours apart.
    ink, red = COLOURS[colour], colour == "red"
    if road == "small_road":
        return tag("circle", r=8.5 if red else 5.5, fill=ink)
    stroke = {"fill": "none", "stroke": ink, "stroke_width": 4.5 if red else 2}
    if road == "big_eye_boy":
        return tag("circle", r=7, **stroke)
    return tag("path", d="M-7 7L7-7", stroke_linecap="round", **stroke)


def _width(cells: Sequence[Cell], least: int) -> int:
    """Return the number of columns that the cells need, but at least `least`."""
    return max([least, *(cell.column + 1 for cell in cells)])


def _board(title: str, columns: int, cells: Sequence[Cell], road: str) -> str:
    lines = [f"M{column * CELL} 0v{ROWS * CELL}" for column in range(columns + 1)]
    lines += [f"M0 {row * CELL}h{columns * CELL}" for row in range(ROWS + 1)]
    parts = [
        text(title, 0, -7, font_weight="bold"),
        tag("path", d="".join(lines), stroke="#d5d9dc"),
    ]
    for cell in cells:
        if isinstance(cell, Mark):
            shape = _mark(road, cell.colour)
        else:
            shape = _bead(cell) if isinstance(cell, Bead) else _ring(cell)
        parts.append(place_at((cell.column + 0.5) * CELL, (cell.row + 0.5) * CELL, shape))
    return "".join(parts)


def _ask(ask: AskRoad) -> str:
    parts = [text(_("Ask road"), 0, -7, font_weight="bold")]
    for row, (side, marks) in enumerate(ask.items()):
        parts.append(text(ask_heading(side), 0, 18 + 66 * row))
        for column, (road, colour) in enumerate(marks.items()):
            shape = _mark(road, colour) if colour else _letter("–", INK)
            parts.append(place_at(12 + 32 * column, 42 + 66 * row, shape))
    return "".join(parts)


def roads_svg(roads: Mapping[str, Sequence[Cell]], ask: AskRoad) -> str:
    """Draw the roads, given each one's cells by its name."""
    names, board_height = road_names(), ROWS * CELL + 34
    beads = _width(roads["bead_plate"], _LEAST_BEAD_COLUMNS)
    columns = max(
        _width(roads[road], beads + _ASK_ROAD_COLUMNS) for road in ("big_road", *RUNS_BACK)
    )
    parts = [place_at((beads + 1) * CELL + MARGIN, 32, _ask(ask))]
    for row, (road, title) in enumerate(names.items()):
        board = _board(title, columns if row else beads, roads[road], road)
        parts.append(place_at(MARGIN, 32 + row * board_height, board))
    bottom = 22 + len(names) * board_height
    parts.append(text(roads_disclaimer(), MARGIN, bottom, 12))
    return picture(_("Roads"), columns * CELL + 2 * MARGIN, bottom + MARGIN, parts)
