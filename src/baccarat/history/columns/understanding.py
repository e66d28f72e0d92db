"""A grid's layout: the user's word first, then each part of a coup, then what is left over."""

from baccarat.errors import BaccaratError
from baccarat.game.words.names import side_name
from baccarat.history.columns.finders.cards import find_cards, holds_hands, other_coups
from baccarat.history.columns.finders.money import find_money
from baccarat.history.columns.finders.places import find_people, find_places
from baccarat.history.columns.finders.results import (
    find_marks,
    find_results,
    unnamed_winners,
    unread_results,
)
from baccarat.history.columns.layout import PAYMENTS, TOTALS, WINS, Use
from baccarat.history.columns.worksheet import Worksheet
from baccarat.history.doubts import Doubt
from baccarat.history.settings import OF_A_BET, ROLES, ColumnNames, Settings
from baccarat.i18n import _, quoted

_CARDS = ("player_cards", "banker_cards", "cards")
_MAY_REPEAT = (*_CARDS, *PAYMENTS, "status", "table", "ignore")


def _take_given(work: Worksheet, role: str, names: ColumnNames) -> None:
    columns, bet = tuple(work.columns_called(names)), None
    if role in ("player", "banker"):
        role += "_cards" if len(columns) > 1 or holds_hands(work, columns[0]) else "_total"
    if role not in ROLES and (of_a_bet := OF_A_BET.fullmatch(role)):
        role, bet = of_a_bet[1].replace("bet", "stake_on"), work.bets.find(of_a_bet[2])
        if bet is None:
            raise work.unknown_bet(of_a_bet[2])
    if len(columns) > 1 and role not in _MAY_REPEAT:
        raise BaccaratError(_("The role {role} takes one column.", role=quoted(role)), names)
    own = [work.bets.settled_in(work.grid.names[column]) for column in columns]
    apart = (
        len(columns) > 1 or role == "status" or work.grid.names[columns[0]].startswith(f"{role}_")
    )
    if not bet and role in (*PAYMENTS, "status") and all(own) and apart:
        work.take(*(Use(role, (c,), "given", its) for c, its in zip(columns, own, strict=True)))
    else:
        work.take(Use(role, columns, "given", bet))


def _own_up(work: Worksheet) -> None:
    layout = work.layout
    layout.decimal_mark = work.mark
    for use in layout.uses:
        if use.codes:
            message = _("The coups show what the words in {name} mean: {codes}.")
            codes = ", ".join(f"{quoted(w)} = {side_name(side)}" for w, side in use.codes.items())
            work.log.note("reading", message.format(name=work.names(use.columns), codes=codes))
        if use.role == "running_net":
            message = _("The column {name} is read as a running total.")
            work.log.note("reading", message.format(name=work.names(use.columns)))


def understand(work: Worksheet, settings: Settings) -> None:
    for role, names in settings.columns.items():
        try:
            _take_given(work, role, names)
        except BaccaratError as error:
            # In JSON, a bet's keys may first appear far down.
            if not (
                work.grid.keyed
                and error.given == names
                and (role == "ignore" or OF_A_BET.fullmatch(role))
            ):
                raise
    find_cards(work)
    find_results(work)
    find_places(work)
    unread_money = find_money(work)
    find_marks(work)
    find_people(work)
    layout = work.layout
    if not (layout.of(*_CARDS, "winner", "results") or any(work.coups)):
        if scores := unread_results(work)[:1]:
            message = _("The column {name} may hold totals, but whose?", name=work.names(scores))
            raise Doubt(message, [layout.option(**{role: scores}) for role in TOTALS])
        headless = "" if any(work.grid.names) else _("No header row was recognised.") + " "
        raise Doubt(headless + _("No column of cards, totals or winners was found."))
    if not layout.of("winner", "results", *WINS) and (sides := unnamed_winners(work)):
        raise work.whether(Use("winner", (sides[0],)))
    work.leave(sorted({*other_coups(work), *unread_results(work), *unread_money}))
    _own_up(work)
