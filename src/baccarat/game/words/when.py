"""Describing a payline's `when` in words.

Conditions that people say together are joined into one phrase. For example, "Banker wins" and
"Banker's total is 6" become "Banker wins with a total of 6".
"""

from collections.abc import Iterator, Mapping

from baccarat.game.conditions import CONDITIONS, Value, number_words
from baccarat.game.drawing import Side
from baccarat.game.words.names import side_name
from baccarat.i18n import N_, _

# A pattern has three parts: the conditions that must have exactly a given value, the conditions
# whose numbers fill a named placeholder, and the phrase with those placeholders.
Pattern = tuple[Mapping[str, Value], Mapping[str, str], str]


def _patterns(side: Side) -> list[Pattern]:
    """Return the combinations of conditions that have one phrase, in the order to try them."""
    wins, total, cards = {"winner": side}, {f"{side}_total": "total"}, {f"{side}_cards": "cards"}
    suited_pair = {f"{side}_pair": True, f"{side}_suited": True}
    # Each hand has its own messages, because a language may inflect the name in "Player has".
    holds, pair = {
        Side.PLAYER: (
            N_("Player has a total of {total} in {cards} cards"),
            N_("Player has a pair of one suit"),
        ),
        Side.BANKER: (
            N_("Banker has a total of {total} in {cards} cards"),
            N_("Banker has a pair of one suit"),
        ),
    }[side]
    return [
        (wins, total | cards, N_("{hand} wins with a total of {total} in {cards} cards")),
        (wins, total, N_("{hand} wins with a total of {total}")),
        ({**wins, "natural": True}, {}, N_("{hand} wins with a natural")),
        (wins, {"margin": "margin"}, N_("{hand} wins by {margin}")),
        (wins, cards, N_("{hand} wins with {cards} cards")),
        ({"winner": Side.TIE}, total, N_("the hands tie at {total}")),
        ({}, total | cards, holds),
        (suited_pair, {}, pair),
    ]


def when_phrases(when: Mapping[str, tuple[Value, ...]]) -> Iterator[str]:
    """Yield a phrase for each of the payline's conditions, in their order.

    Conditions that are joined into one phrase come in the place of the first of them.
    """
    left, joined = dict(when), {}
    for side in (Side.PLAYER, Side.BANKER):
        for fixed, numbers, message in _patterns(side):
            if numbers.keys() <= left.keys() and all(left.get(f) == (fixed[f],) for f in fixed):
                shown = {name: number_words(left[fact]) for fact, name in numbers.items()}
                used = [fact for fact in left if fact in fixed or fact in numbers]
                joined[used[0]] = _(message, hand=side_name(side), **shown)
                left = {fact: values for fact, values in left.items() if fact not in used}
    for fact in when:
        if fact in joined:
            yield joined[fact]
        elif fact in left:
            yield CONDITIONS[fact].words(left[fact])
