"""The conditions that a payline's `when` can use.

`CONDITIONS` lists them all. Parsing a bet file, describing a bet in words and the Lab's menus all
use that table. Each condition has these members:

- `read(given, name)` validates one value from a bet file.
- `words(values)` returns a phrase which says that the coup has one of those values.
- `detail` says how much must be known about the cards to test the condition.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from baccarat.errors import BaccaratError, choice, whole_number
from baccarat.game.cards import parse_cards
from baccarat.game.drawing import Side
from baccarat.game.outcomes import ranks_of
from baccarat.i18n import N_, _, any_of, quoted
from baccarat.presentation.colours import colour_name

Value: TypeAlias = bool | int | str
# How much must be known about the cards. Each level includes the ones before it.
Detail: TypeAlias = Literal["values", "ranks", "suits"]
DETAILS: tuple[Detail, ...] = ("values", "ranks", "suits")


def parse_flag(given: object, name: str) -> bool:
    if isinstance(given, bool):
        return given
    message = _("{name} must be true or false, not {value}.", name=name, value=quoted(given))
    raise BaccaratError(message, given)


def number_words(values: Sequence[Value]) -> str:
    """Return the numbers as "1, 2 or 3", or as a range like "4–7" if four or more are in a row."""
    numbers = list(map(int, values))
    in_a_row = len(numbers) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1))
    return f"{numbers[0]}–{numbers[-1]}" if in_a_row else any_of(numbers)


def _one_of(values: Sequence[Value], phrases: Mapping[Any, str], all_but: Mapping[Any, str]) -> str:
    """Return a phrase for any of `values`.

    If just one value is excluded, use its phrase from `all_but`. This avoids an "or", which would
    be ambiguous once the conditions are joined into "A or B and C".
    """
    left_out = [value for value in phrases if value not in values]
    if len(left_out) == 1:
        return _(all_but[left_out[0]])
    return any_of(_(phrases[value]) for value in values)


class NumberCondition(NamedTuple):
    """A whole number from `low` to `high`. The numbers fill `{values}` in the phrase."""

    phrase: str
    low: int = 0
    high: int = 9
    detail: Detail = "values"

    def read(self, given: object, name: str) -> Value:
        return whole_number(given, name, self.low, self.high)

    def words(self, values: tuple[Value, ...]) -> str:
        return _(self.phrase, values=number_words(values))


class FlagCondition(NamedTuple):
    """True or false, with a phrase for each."""

    detail: Detail
    false: str
    true: str

    def read(self, given: object, name: str) -> Value:
        return parse_flag(given, name)

    def words(self, values: tuple[Value, ...]) -> str:
        return any_of(_(self.true if value else self.false) for value in values)


class CountCondition(NamedTuple):
    """A small count, with a phrase for each number from zero up."""

    detail: Detail
    phrases: tuple[str, ...]
    title: str  # The label of its menu.
    all_but: tuple[str, ...]  # For each number, the phrase for "any number except this".

    def read(self, given: object, name: str) -> Value:
        return whole_number(given, name, 0, len(self.phrases) - 1)

    def words(self, values: tuple[Value, ...]) -> str:
        return _one_of(values, dict(enumerate(self.phrases)), dict(enumerate(self.all_but)))


class WordCondition(NamedTuple):
    """One of a few words, with a phrase for each."""

    detail: Detail
    phrases: Mapping[str, str]
    title: str  # The label of its menu.
    all_but: Mapping[str, str]  # For each word, the phrase for "any word except this".

    def read(self, given: object, name: str) -> Value:
        return choice(given, name, self.phrases)

    def words(self, values: tuple[Value, ...]) -> str:
        return _one_of(values, self.phrases, self.all_but)


class ColourCondition(NamedTuple):
    """The colour of a hand's first two cards."""

    phrase: str
    detail: Detail = "suits"
    colours: tuple[str, ...] = ("red", "black", "mixed")

    def read(self, given: object, name: str) -> Value:
        return choice(given, name, self.colours)

    def words(self, values: tuple[Value, ...]) -> str:
        return _(self.phrase, values=any_of(colour_name(str(value)) for value in values))


class RanksCondition(NamedTuple):
    """The ranks of a hand's first two cards, in either order."""

    phrase: str
    detail: Detail = "ranks"

    def read(self, given: object, name: str) -> Value:
        cards = parse_cards(str(given))
        if len(cards) != 2 or any(card.suit for card in cards):
            message = _('{name} takes two ranks, like "K Q", not {value}.')
            raise BaccaratError(message.format(name=name, value=quoted(given)), given)
        return ranks_of(cards)

    def words(self, values: tuple[Value, ...]) -> str:
        faces = (str(value).replace("T", "10").replace(" ", "-") for value in values)
        return _(self.phrase, values=any_of(faces))


# A condition whose detail is "values" is a field of `Outcome`. The others are fields of `Opening`.
CONDITIONS: dict[
    str,
    NumberCondition
    | FlagCondition
    | CountCondition
    | WordCondition
    | ColourCondition
    | RanksCondition,
] = {
    "winner": WordCondition(
        "values",
        {
            Side.PLAYER: N_("Player wins"),
            Side.BANKER: N_("Banker wins"),
            Side.TIE: N_("the hands tie"),
        },
        N_("Result"),
        {
            Side.PLAYER: N_("Player does not win"),
            Side.BANKER: N_("Banker does not win"),
            Side.TIE: N_("the hands do not tie"),
        },
    ),
    "margin": NumberCondition(N_("the totals differ by {values}")),
    "natural": FlagCondition("values", N_("neither hand is a natural"), N_("there is a natural")),
    "cards": NumberCondition(N_("{values} cards are dealt"), 4, 6),
    "player_total": NumberCondition(N_("Player's total is {values}")),
    "player_start": NumberCondition(N_("Player's first two cards total {values}")),
    "player_third": NumberCondition(N_("Player's third card is worth {values}")),
    "player_cards": NumberCondition(N_("Player has {values} cards"), 2, 3),
    "banker_total": NumberCondition(N_("Banker's total is {values}")),
    "banker_start": NumberCondition(N_("Banker's first two cards total {values}")),
    "banker_third": NumberCondition(N_("Banker's third card is worth {values}")),
    "banker_cards": NumberCondition(N_("Banker has {values} cards"), 2, 3),
    "total_sum": NumberCondition(N_("the two totals add up to {values}"), 0, 18),
    "winner_total": NumberCondition(N_("the winning total is {values}")),
    "winner_cards": NumberCondition(N_("the winning hand has {values} cards"), 2, 3),
    "loser_total": NumberCondition(N_("the losing total is {values}")),
    "loser_cards": NumberCondition(N_("the losing hand has {values} cards"), 2, 3),
    "pairs": CountCondition(
        "ranks",
        (
            N_("neither hand has a pair"),
            N_("exactly one hand has a pair"),
            N_("both hands have a pair"),
        ),
        N_("Hands with a pair"),
        (
            N_("at least one hand has a pair"),
            N_("the hands both have a pair or both lack one"),
            N_("at most one hand has a pair"),
        ),
    ),
    "same_rank": FlagCondition(
        "ranks",
        N_("the first four cards are not all of one rank"),
        N_("the first four cards are all of one rank"),
    ),
    "player_pair": FlagCondition("ranks", N_("Player has no pair"), N_("Player has a pair")),
    "player_ranks": RanksCondition(N_("Player's first two cards are {values}")),
    "player_suited": FlagCondition(
        "suits",
        N_("Player's first two cards differ in suit"),
        N_("Player's first two cards share a suit"),
    ),
    "player_colour": ColourCondition(N_("the colour of Player's first two cards is {values}")),
    "banker_pair": FlagCondition("ranks", N_("Banker has no pair"), N_("Banker has a pair")),
    "banker_ranks": RanksCondition(N_("Banker's first two cards are {values}")),
    "banker_suited": FlagCondition(
        "suits",
        N_("Banker's first two cards differ in suit"),
        N_("Banker's first two cards share a suit"),
    ),
    "banker_colour": ColourCondition(N_("the colour of Banker's first two cards is {values}")),
}
