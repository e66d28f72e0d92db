"""Converting the keys `drawing`, `printed` and `multipliers` of a table file, in both directions.

They describe a *variant*: a game that is not dealt as standard punto banco is.
"""

from dataclasses import asdict
from typing import Any

from baccarat.errors import BaccaratError, whole_number, within
from baccarat.game.cards import DECK, parse_card
from baccarat.game.drawing import BANKER_TOTALS, STANDARD_CHART, Chart
from baccarat.game.files.documents import by_number, check_keys
from baccarat.game.multipliers import HIGHEST_MULTIPLIER, Multipliers, Weights
from baccarat.game.printed import OPENING_PLACES, Printed
from baccarat.game.table import Table
from baccarat.i18n import _

VARIANT_KEYS = ("drawing", "printed", "multipliers")
LARGEST_TOTAL_WEIGHT = 10**9  # One weighted choice is made with a 32-bit random number.
# The exact odds list every product of up to six multipliers, and their number grows quickly.
MOST_MULTIPLIER_VALUES = 12


def build_chart(given: object) -> Chart:
    stated = asdict(STANDARD_CHART) | dict(check_keys(given, "drawing", asdict(STANDARD_CHART)))
    against = stated["against"]
    if not isinstance(against, list | tuple) or len(against) != len(STANDARD_CHART.against):
        message = _(
            "drawing.against needs ten numbers, one for each value of Player's third card "
            "from 0 to 9."
        )
        raise BaccaratError(message, against)

    def limit(value: object, key: str) -> int:
        return whole_number(value, f"drawing.{key}", 0, max(BANKER_TOTALS))

    return Chart(
        limit(stated["player"], "player"),
        limit(stated["banker"], "banker"),
        tuple(limit(value, "against") for value in against),
    )


def build_printed(given: object) -> Printed:
    stated = check_keys(given, "printed", OPENING_PLACES)
    if len(stated) == len(OPENING_PLACES):
        raise BaccaratError(_("printed must leave a card to come from the shoe."), given)
    with within("printed"):
        return tuple(
            parse_card(stated[place]) if place in stated else None for place in OPENING_PLACES
        )


def build_multipliers(given: object) -> Multipliers:
    stated = check_keys(given, "multipliers", ("cards", "values"))
    cards = _weights(stated.get("cards", {}), "multipliers.cards", 0, len(DECK))
    values = _weights(stated.get("values", {}), "multipliers.values", 1, HIGHEST_MULTIPLIER)
    if len(values) > MOST_MULTIPLIER_VALUES:
        message = _("multipliers.values may hold at most {most} different multipliers.")
        raise BaccaratError(message.format(most=MOST_MULTIPLIER_VALUES), given)
    return Multipliers(cards, values)


def _weights(given: object, key: str, low: int, high: int) -> Weights:
    weights = {
        number: whole_number(weight, f"{key}.{number}", 0, LARGEST_TOTAL_WEIGHT)
        for number, weight in by_number(given, key, low, high).items()
    }
    if not 0 < sum(weights.values()) <= LARGEST_TOTAL_WEIGHT:
        message = _("The weights in {name} must add up to 1 to {most}, like {{ 2 = 9, 3 = 1 }}.")
        raise BaccaratError(message.format(name=key, most=LARGEST_TOTAL_WEIGHT), given)
    return tuple((number, weight) for number, weight in weights.items() if weight)


def printed_document(printed: Printed) -> dict[str, str]:
    return {place: str(card) for place, card in zip(OPENING_PLACES, printed, strict=True) if card}


def variant_document(table: Table) -> dict[str, Any]:
    """Return the keys in which the table differs from the standard game, as in a table file.

    Shoe commitments hash this text, so the keys and their order must not change.
    """
    document: dict[str, Any] = {}
    if table.chart != STANDARD_CHART:
        document["drawing"] = asdict(table.chart)
    if any(table.printed):
        document["printed"] = printed_document(table.printed)
    if table.multipliers:
        document["multipliers"] = {
            key: {str(number): weight for number, weight in weights}
            for key, weights in asdict(table.multipliers).items()
        }
    return document
