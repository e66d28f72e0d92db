"""A coup drawn with text for the terminal. It can be read without colour too."""

from rich.text import Text

from baccarat.game.cards import SUIT_SIGNS
from baccarat.game.coup import Coup, Hand, hand_of
from baccarat.game.drawing import Side
from baccarat.game.words.names import is_red, rank_face, side_name
from baccarat.i18n import labelled
from baccarat.presentation.terminal import STYLES

_HAND_WIDTH = 28


def _hand_rows(hand: Hand) -> list[Text]:
    rows = [Text() for _row in range(5)]
    for card in hand.cards:
        rank, suit = rank_face(card), SUIT_SIGNS.get(card.suit or "", " ")
        rows[0].append("╭─────╮ ")
        for row, face in zip(rows[1:4], (f"{rank:<5}", f"{suit:^5}", f"{rank:>5}"), strict=True):
            row.append("│").append(face, "bold red" if is_red(card) else "bold").append("│ ")
        rows[4].append("╰─────╯ ")
    return rows


def coup_picture(coup: Coup) -> Text:
    columns = []
    for side in (Side.PLAYER, Side.BANKER):
        hand = hand_of(coup, side)
        heading = labelled(side_name(side), hand.total if hand.cards else "–")
        star = " ★" if coup.winner is side else ""
        columns.append([Text.assemble((heading + star, f"bold {STYLES[side]}")), *_hand_rows(hand)])
    lines = []
    for left, right in zip(*columns, strict=True):
        lines.append(left + " " * (_HAND_WIDTH - left.cell_len) + right)
        lines[-1].rstrip()
    return Text("\n").join(lines)
