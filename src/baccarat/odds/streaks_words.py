"""The sentence that says how unusual a run is.

It is about whole shoes and about either hand, so that it cannot be taken as advice on the next bet.
"""

from collections.abc import Iterable
from functools import lru_cache

from baccarat.game.composition import full_shoe
from baccarat.game.drawing import Chart, Side
from baccarat.game.printed import Printed
from baccarat.game.table import Table
from baccarat.i18n import _, number
from baccarat.odds.streaks_odds import RunChances

SHORTEST_NOTABLE_RUN = 5  # Nearly every shoe has a run of four.
_CARDS_IN_A_COUP = 5  # The mean is 4.94.
# Above this chance, "one shoe in N" is too coarse: 43% and 66% would both be one shoe in two.
_SAID_IN_TENTHS = 0.3
_RAREST_SAID = 1e-6


def run_sentence(winners: Iterable[Side], table: Table) -> str | None:
    """Say how often a shoe has a run as long as the one that `winners` end with.

    Returns None if that run is too short to be worth a remark.
    """
    length = _latest_run(winners)
    return rarity_sentence(length, table) if length >= SHORTEST_NOTABLE_RUN else None


def rarity_sentence(length: int, table: Table) -> str:
    """Say how many of the table's shoes have a run of `length` or more, by either hand."""
    cards_dealt = sum(full_shoe(table.decks).values) - table.cut_card
    cards_a_coup = _CARDS_IN_A_COUP - sum(card is not None for card in table.printed)
    # The number of coups is an estimate. If it were less than `length`, the chance would be 0.
    coups = max(cards_dealt // cards_a_coup, length)
    chance = _chance_in_a_shoe(length, coups, table.decks, table.chart, table.printed)
    run = _count_word(length).capitalize()
    if chance < _RAREST_SAID:
        return _("{length} in a row comes in fewer than one shoe in a million.", length=run)
    if chance < _SAID_IN_TENTHS:
        # Round to two significant digits.
        shoes = _count_word(round(float(f"{1 / chance:.2g}")))
        return _("{length} in a row comes in about one shoe in {shoes}.", length=run, shoes=shoes)
    if (tenths := round(chance * 10)) == 10:
        return _("{length} in a row comes in nearly every shoe.", length=run)
    shoes = _count_word(tenths)
    return _("{length} in a row comes in about {shoes} shoes in ten.", length=run, shoes=shoes)


def _latest_run(winners: Iterable[Side]) -> int:
    length, hand = 0, None
    for winner in winners:
        if winner != Side.TIE:
            length, hand = (length + 1 if winner == hand else 1), winner
    return length


@lru_cache(maxsize=256)
def _chance_in_a_shoe(length: int, coups: int, decks: int, chart: Chart, printed: Printed) -> float:
    return RunChances(coups, decks, chart, printed).at_least(length, ["banker", "player"])


def _count_word(count: int) -> str:
    """Spell out a small number.

    In a language that would have to inflect these words, their translation is a list of digits.
    """
    words = _("one two three four five six seven eight nine ten eleven twelve").split()
    return words[count - 1] if count <= len(words) else number(count)
