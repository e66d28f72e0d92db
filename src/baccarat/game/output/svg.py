"""A coup as an SVG picture, for notebooks."""

from baccarat.game.cards import SUIT_SIGNS, Card
from baccarat.game.coup import Coup, hand_of
from baccarat.game.drawing import Side
from baccarat.game.words.explanations import coup_sentences, result_sentence
from baccarat.game.words.names import is_red, rank_face, side_name
from baccarat.i18n import labelled
from baccarat.presentation.svg import FELT, INK, RED, picture, place_at, tag, text
from baccarat.presentation.widths import wrap_text

# Each card's distance from its hand's left edge, and its rotation. A third card lies sideways.
_CARD_PLACES = ((30, 0), (98, 0), (178, 90))
_LINE_COLUMNS = 76


def _card(card: Card) -> str:
    ink = RED if is_red(card) else INK
    face = tag("rect", x=-30, y=-42, width=60, height=84, rx=6, fill="#fff")
    middle = SUIT_SIGNS[card.suit] if card.suit else rank_face(card)
    corner = text(rank_face(card), -24, -22, 18, ink, font_weight="bold")
    return face + corner + text(middle, 0, 20, 34, ink, text_anchor="middle")


def coup_svg(coup: Coup) -> str:
    parts = []
    for left, side in ((24, Side.PLAYER), (324, Side.BANKER)):
        hand = hand_of(coup, side)
        heading = labelled(side_name(side), hand.total if hand.cards else "–")
        parts.append(text(heading, left, 36, 20, "#fff", font_weight="bold"))
        for card, (x, turn) in zip(hand.cards, _CARD_PLACES, strict=False):
            parts.append(place_at(left + x, 94, _card(card), turn))
    lines = [
        line for sentence in coup_sentences(coup) for line in wrap_text(sentence, _LINE_COLUMNS)
    ]
    parts += [text(line, 24, 168 + 20 * i, 13, "#fff") for i, line in enumerate(lines)]
    bottom = 176 + 20 * len(lines)
    parts.append(text(result_sentence(coup), 24, bottom, 16, "#ffe08a", font_weight="bold"))
    return picture(result_sentence(coup), 620, bottom + 22, parts, FELT)
