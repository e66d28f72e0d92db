"""A bet's conditions in words."""

from baccarat.game.bets import Payline, Value
from baccarat.game.words.names import colour_name
from baccarat.i18n import N_, _, all_of, any_of

_WINNERS = {"player": N_("Player wins"), "banker": N_("Banker wins"), "tie": N_("the hands tie")}
_WITH_VALUES = {
    "margin": N_("the totals differ by {values}"),
    "cards": N_("{values} cards are dealt"),
    "player_total": N_("Player's total is {values}"),
    "banker_total": N_("Banker's total is {values}"),
    "player_start": N_("Player's first two cards total {values}"),
    "banker_start": N_("Banker's first two cards total {values}"),
    "player_third": N_("Player's third card is worth {values}"),
    "banker_third": N_("Banker's third card is worth {values}"),
    "player_cards": N_("Player has {values} cards"),
    "banker_cards": N_("Banker has {values} cards"),
    "player_ranks": N_("Player's first two cards are {values}"),
    "banker_ranks": N_("Banker's first two cards are {values}"),
    "player_colour": N_("the colour of Player's first two cards is {values}"),
    "banker_colour": N_("the colour of Banker's first two cards is {values}"),
}
# Indexed by the value: false then true, or a count.
_BY_VALUE = {
    "natural": (N_("neither hand is a natural"), N_("there is a natural")),
    "player_pair": (N_("Player has no pair"), N_("Player has a pair")),
    "banker_pair": (N_("Banker has no pair"), N_("Banker has a pair")),
    "player_suited": (
        N_("Player's first two cards differ in suit"),
        N_("Player's first two cards share a suit"),
    ),
    "banker_suited": (
        N_("Banker's first two cards differ in suit"),
        N_("Banker's first two cards share a suit"),
    ),
    "same_rank": (
        N_("the first four cards are not all of one rank"),
        N_("the first four cards are all of one rank"),
    ),
    "pairs": (
        N_("neither hand has a pair"),
        N_("exactly one hand has a pair"),
        N_("both hands have a pair"),
    ),
}


def _condition(fact: str, values: tuple[Value, ...]) -> str:
    if fact == "winner":
        return any_of(_(_WINNERS[str(value)]) for value in values)
    if fact in _BY_VALUE:
        return any_of(_(_BY_VALUE[fact][int(value)]) for value in values)
    words = [str(value).replace("T", "10").replace(" ", "-") for value in values]
    if fact.endswith("_colour"):
        words = list(map(colour_name, words))
    return _(_WITH_VALUES[fact], values=any_of(words))


def line_words(line: Payline | None) -> str:
    """When a payline applies, as a phrase that starts with a capital. None is the losing rest."""
    if line is None:
        return _("Anything else")
    words = all_of(_condition(*condition) for condition in line.when)
    return words[0].upper() + words[1:]
