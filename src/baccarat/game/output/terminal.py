"""A coup drawn with text for the terminal. It can be read without colour too."""

from rich.text import Text

from baccarat.game.cards import SUIT_SIGNS, Card
from baccarat.game.coup import OPENING_ORDER, Coup, hand_of, printed_in
from baccarat.game.drawing import Side
from baccarat.game.words.names import is_red, rank_face, side_name
from baccarat.i18n import labelled
from baccarat.presentation.terminal import STYLES

_HAND_WIDTH = 28


def _card_rows(card: Card, multiplier: int | None, *, is_printed: bool) -> list[Text]:
    """Draw a card, with any multiplier on its top edge. A printed card has a dotted outline."""
    level, upright = "┄┆" if is_printed else "─│"
    rank, suit = rank_face(card), SUIT_SIGNS.get(card.suit or "", " ")
    style = "bold red" if is_red(card) else "bold"
    label = f"×{multiplier}" if multiplier else ""
    faces = f"{rank:<5}", f"{suit:^5}", f"{rank:>5}"
    return [
        Text(f"╭{label.center(5, level)}╮ "),
        *(Text.assemble(upright, (face, style), f"{upright} ") for face in faces),
        Text(f"╰{level * 5}╯ "),
    ]


def _hand_rows(coup: Coup, side: Side) -> list[Text]:
    rows, multipliers = [Text() for _row in range(5)], dict(coup.multipliers or ())
    printed = (*printed_in(coup)[OPENING_ORDER.index(side) :: 2], None)
    for card, on_felt in zip(hand_of(coup, side).cards, printed, strict=False):
        picture = _card_rows(card, multipliers.get(card), is_printed=on_felt is not None)
        for row, part in zip(rows, picture, strict=True):
            row.append(part)
    return rows


def coup_picture(coup: Coup) -> Text:
    columns = []
    for side in (Side.PLAYER, Side.BANKER):
        hand = hand_of(coup, side)
        heading = labelled(side_name(side), hand.total if hand.cards else "–")
        star = " ★" if coup.winner is side else ""
        title = Text.assemble((heading + star, f"bold {STYLES[side]}"))
        columns.append([title, *_hand_rows(coup, side)])
    lines = []
    for left, right in zip(*columns, strict=True):
        lines.append(left + " " * (_HAND_WIDTH - left.cell_len) + right)
        lines[-1].rstrip()
    return Text("\n").join(lines)
