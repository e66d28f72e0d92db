"""The cards. Of the ways to read them, the one that follows the drawing rules is right."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, permutations, product
from typing import TypeAlias

from baccarat.history.cells.cards import hand_and_total, read_cards
from baccarat.history.cells.names import senses
from baccarat.history.cells.numbers import read_whole
from baccarat.history.cells.words import read_winner
from baccarat.history.columns.evidence import Fit
from baccarat.history.columns.layout import Basis, Use
from baccarat.history.columns.readers.hands import HandReader
from baccarat.history.columns.worksheet import MOST_TRIED, Worksheet
from baccarat.history.doubts import Doubt
from baccarat.history.rules.rulings import HANDS, deal_of, ruling, same_cards
from baccarat.history.settings import ROLES
from baccarat.i18n import _

# The columns of Player's and of Banker's cards, or one group in shoe order.
Groups: TypeAlias = tuple[tuple[int, ...], ...]
# Where six columns may keep each hand: one after the other, third cards last, or in turns.
_PLACES = (((0, 1, 2), (3, 4, 5)), ((0, 1, 4), (2, 3, 5)), ((0, 2, 4), (1, 3, 5)))
_LAWFUL_WEIGHT = 0.25  # Cards that are read wrongly still follow the rules half of the time.
_CLEAR_LEAD = 3  # Coups, by which the best reading must beat the next.
_one_card = partial(read_cards, single=True)


def _size(text: str) -> int:
    number = read_whole(text) is not None or re.fullmatch(r"\s*[-+]?[\d.]+\s*", text)
    return 0 if number else len(read_cards(hand_and_total(text)[0]) or ())


def _shows_hands(work: Worksheet, column: int) -> bool:
    return work.mostly(column, lambda text: _size(text) > 1 or None, 0.25)


def holds_hands(work: Worksheet, column: int) -> bool:
    """Runs of digits like 327 and 04 are hands, since three cards sum to 30 at most."""
    values = work.values[column]
    runs = [text for text in map(str.strip, values) if re.fullmatch("[0-9]{2,3}", text)]
    digits = 2 * len(runs) > len(values) and 4 * sum(len(r) > 2 or r > "30" for r in runs) > len(
        runs
    )
    return digits or _shows_hands(work, column)


def _uses(groups: Groups, basis: Basis) -> list[Use]:
    roles = ["player_cards", "banker_cards"] if len(groups) > 1 else ["cards"]
    return [Use(role, columns, basis) for role, columns in zip(roles, groups, strict=True)]


def _lawfulness(work: Worksheet, groups: Groups) -> Fit:
    """A column that is named as the winner is evidence too, until other cards have explained it."""
    reader, agree, differ = HandReader(work.grid, *groups), 0, 0
    named = work.layout.columns("winner") + work.proposed("winner")
    stated = work.cells[named[0]] if named and not any(work.coups) else [""] * len(work.coups)
    for hands, text in zip(reader.sample(), stated, strict=True):
        deal, winner = deal_of(*hands), read_winner(text, work.layout.codes)
        right = bool(deal and not ruling(deal).wrong and winner in (None, ruling(deal).winner))
        agree += right and bool(winner or not reader.always_six)
        differ += bool(hands[0]) and not right
    return Fit(agree, differ, _LAWFUL_WEIGHT * agree - differ / 2)


def _named_hands(work: Worksheet, side: str) -> list[tuple[int, ...]]:
    """The ways to make up one hand from the columns that are named for it."""
    role = f"{side}_cards"
    if given := work.layout.of(role):
        return [given[0].columns]
    parts = [
        [c for c in work.proposed(f"{side}_{place}")[:1] if _holds_a_card(work, c)]
        for place in "123"
    ]
    wholes = [column for column in work.proposed(role) if holds_hands(work, column)]
    if not wholes and sum(map(len, parts)) < 2:
        # Under "cards" a lone digit is a total or a count. Anything else is a hand, however bad.
        plain = (c for c in work.proposed(role) if work.plain(c, role))
        numbers = partial(work.mostly, read=lambda text: len(text.strip()) == 1 or None)
        wholes = [c for c in plain if "cards" in senses(work.grid.names[c]) and not numbers(c)]
    # A card whose column has no known name may be in any such column.
    spare = [c for c in work.free() if not work.roles(c) and work.mostly(c, _one_card, 0.9)][:6]
    found: list[tuple[int, ...]] = [(column,) for column in wholes[:3]]
    if sum(map(len, parts)) > 1:
        found += [tuple(chain(*parts)), *product(*(part or spare for part in parts))]
    for column in wholes[:1]:
        if max(map(_size, work.values[column]), default=0) == 2:  # The third may be apart.
            thirds = [c for c in spare if len(work.values[c]) < len(work.values[column])]
            found = [(column, *parts[2])] if parts[2] else found + [(column, c) for c in thirds]
    return found


def _holds_a_card(work: Worksheet, column: int) -> bool:
    return not work.values[column] or work.mostly(column, _one_card)


def _in_six_columns(six: Sequence[int]) -> Iterator[Groups]:
    yield (tuple(six),)
    for places in _PLACES if len(six) == 6 else ():
        yield from permutations(tuple(six[place] for place in hand) for hand in places)


def _unnamed(work: Worksheet) -> list[Groups]:
    many = [c for c in work.free() if not work.is_tally(c) and _shows_hands(work, c)][:MOST_TRIED]
    orders = [c for c in many if work.mostly(c, lambda text: _size(text) > 3 or None)]
    hands = [(column,) for column in many if column not in orders][:6]
    singles = [c for c in work.free() if work.mostly(c, _one_card, 0.9)][:MOST_TRIED]
    runs = [singles[at : at + 6] for at in range(len(singles) - 5)]
    sixes = (groups for six in runs for groups in _in_six_columns(six))
    return [*permutations(hands, 2), *(((column,),) for column in orders), *sixes]


def _best(work: Worksheet, choices: Sequence[Groups]) -> tuple[Fit, list[Groups]]:
    """The most lawful reading, and after it any that is as good and gives other cards."""
    fits = {groups: _lawfulness(work, groups) for groups in choices}
    ranked = sorted(choices, key=lambda groups: -fits[groups].weight)
    best, cards = fits[ranked[0]], dict[object, Groups]()
    for groups in ranked:
        if fits[groups].agree > best.agree - (_CLEAR_LEAD if best.differ else 2):
            values = tuple(deal_of(*hands) for hands in HandReader(work.grid, *groups).sample())
            cards.setdefault(values, groups)
    return best, list(cards.values())


def _ask(work: Worksheet, readings: Sequence[Groups]) -> Doubt:
    columns = sorted({column for groups in readings for group in groups for column in group})
    answers = [
        work.layout.option(**{use.role: use.columns for use in _uses(groups, "given")})
        for groups in readings[:4]
    ]
    message = _("The columns {names} hold cards, but the coups do not show whose.")
    return Doubt(
        message.format(names=work.names(columns)), [*answers, work.layout.option(ignore=columns)]
    )


def _named(work: Worksheet) -> list[Groups]:
    player, banker = (_named_hands(work, side) for side in HANDS)
    if player and banker:
        return [(one, other) for one, other in product(player, banker) if not {*one} & {*other}]
    if player or banker:
        lone = (player or banker)[0]
        others = [(c,) for c in work.free() if c not in lone and holds_hands(work, c)][:MOST_TRIED]
        pairs: list[Groups] = [(lone, other) if player else (other, lone) for other in others]
        if lawful := [groups for groups in pairs if _lawfulness(work, groups).proven]:
            return lawful
        if work.layout.of("player_cards", "banker_cards") or work.plain(
            lone[0], work.roles(lone[0])[0]
        ):
            missing = "banker_cards" if player else "player_cards"
            answers = [work.layout.option(**{missing: other}) for other in others[:3]]
            message = _("No column was found for {meaning}.", meaning=_(ROLES[missing]))
            raise Doubt(message, [*answers, work.layout.option(ignore=lone)], role=missing)
    return [] if work.layout.of("cards") else _named_order(work)


def _named_order(work: Worksheet) -> list[Groups]:
    parts = [c for place in "123456" for c in work.proposed(f"card_{place}")[:1]]
    choices = list(_in_six_columns(parts)) if len(parts) > 3 else []
    if choices and not _lawfulness(work, choices[0]).refuted:
        return choices[:1]
    for column in work.proposed("cards"):
        plain = work.plain(column, "cards") and "cards" in senses(work.grid.names[column])
        bad = plain and work.values[column] and not work.mostly(column, read_whole)
        if bad or work.mostly(column, lambda text: _size(text) > 3 or None, 0.25):
            choices.append(((column,),))
    return choices


def _choose(work: Worksheet) -> list[Use]:
    if named := _named(work):
        fit, readings = _best(work, named)
        if len(readings) > 1:
            raise _ask(work, readings)
        uses = [use for use in _uses(readings[0], "named") if not work.layout.of(use.role)]
        deals = [
            deal_of(*hands) for hands in HandReader(work.grid, *readings[0]).sample() if hands[0]
        ]
        no_thirds = all(deal[2:] == (None, None) for deal in deals if deal)
        unlawful = sum(not deal or bool(ruling(deal).wrong) for deal in deals)
        # Such a file may hold only the opening cards, or hold its cards in another order.
        if uses and (no_thirds or len(readings[0]) == 1) and unlawful > max(3, len(deals) / 4):
            raise work.whether(*uses)
        return uses
    if work.layout.of("cards") or not (unnamed := _unnamed(work)):
        return []
    fit, readings = _best(work, unnamed)
    if fit.proven and len(readings) == 1:
        return _uses(readings[0], "inferred")
    # Columns of small numbers are seldom cards, unless the rules say so.
    if fit.weight >= 1 or not all(work.mostly(group[0], read_whole) for group in readings[0]):
        raise _ask(work, readings)
    return []


def find_cards(work: Worksheet) -> None:
    layout = work.layout
    work.take(*_choose(work))
    if not (groups := next(iter(layout.card_groups()), [])):
        return
    reader = HandReader(work.grid, *groups)
    work.hands = list(reader.sample())
    work.coups = [deal and ruling(deal) for deal in (deal_of(*hands) for hands in work.hands)]
    for habit in reader.habits():
        work.log.note("reading", habit)
    for side, (column, *more) in zip(HANDS, groups, strict=False):
        if len(groups) > 1 and not more and work.mostly(column, lambda t: hand_and_total(t)[1]):
            work.take(Use(f"{side}_total", (column,), part=1))
    if len(groups) > 1 and not layout.of("cards"):
        for order in (order for order in _named_order(work) if len(order) == 1):
            dealt = zip(HandReader(work.grid, *order).sample(), work.hands, strict=True)
            alike = [same_cards(a[0][:2], b[0][:2]) for a, b in dealt if a[0] and b[0]]
            if alike and (work.plain(order[0][0], "cards") or 2 * sum(alike) > len(alike)):
                work.take(*_uses(order, "named"))
                break


def other_coups(work: Worksheet) -> list[int]:
    """Unused columns whose cards are coups of their own, unlike a list of bonus cards."""
    if not (unnamed := _unnamed(work)):
        return []
    fit, readings = _best(work, unnamed)
    hands = list(HandReader(work.grid, *readings[0]).sample())
    again = all(map(same_cards, (a[0] for a in hands), (b[0] for b in work.hands)))
    return [] if again or fit.weight < 1 else [c for group in readings[0] for c in group]
