"""`baccarat deal`: explains one coup, finished or not, and settles or values stakes on it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from baccarat.cli.options import add_json, add_remove, add_seed, add_stakes, stakes_in
from baccarat.cli.output import print_json, say, warn
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, is_multiplied
from baccarat.game.coup import Coup
from baccarat.game.dealing import check_bet_on, deal, multipliers_warning
from baccarat.game.money import from_cents, to_cents
from baccarat.game.output.terminal import coup_picture
from baccarat.game.settlement import Settlement
from baccarat.game.table import Table, check_stake, named_bet
from baccarat.game.words.explanations import coup_sentences, result_sentence
from baccarat.game.words.names import side_name
from baccarat.game.words.payouts import payout_sentence
from baccarat.i18n import _, join_clauses, money, percent, prose
from baccarat.odds import analyse, chances
from baccarat.presentation.data import Json
from baccarat.presentation.terminal import STYLES


class _WaitingStake(NamedTuple):
    """A stake on a coup that is not finished yet."""

    name: str
    bet: Bet
    stake: Decimal
    expected_net: Decimal | None


def configure(parser: ArgumentParser) -> None:
    cards = _("CARDS")
    parser.add_argument("cards", nargs="*", metavar=cards, help=_("in shoe order, like 2 2 3 4 5"))
    parser.add_argument("--player", nargs="+", metavar=cards, help=_("Player's cards"))
    parser.add_argument("--banker", nargs="+", metavar=cards, help=_("Banker's cards"))
    add_stakes(parser, _("a bet to settle, like banker=20; may be repeated"))
    parser.add_argument(
        "--multipliers",
        metavar=_("TEXT"),
        help=_("the multipliers of this coup, like 5s=8,Kh=2"),
    )
    add_remove(parser)
    add_seed(parser)
    add_json(parser)


def run(args: Namespace) -> None:
    table: Table = args.table
    cards, player, banker = (
        " ".join(words) if words else None for words in (args.cards, args.player, args.banker)
    )
    if (removed := " ".join(args.remove)) and not (cards or player or banker):
        raise BaccaratError(_("With --remove, name the coup's cards too."))
    drawn = args.multipliers
    coup = deal(cards, player=player, banker=banker, seed=args.seed, table=table, multipliers=drawn)
    odds = chances(coup, table=table, remove=removed)
    settled, waiting = _place_stakes(args.bet, coup, table, removed)
    if warning := multipliers_warning(table, coup):
        warn(warning)
    if args.json:
        # Imported late, because declaring the JSON shapes would slow every other deal.
        from baccarat.game.output.data import dealt_data

        data = dealt_data(coup, odds, settled)
        data["bets"] += map(_waiting_data, waiting)
        print_json(data)
        return
    show_coup(coup, settled)
    if coup.next:
        shown = join_clauses(
            f"{side_name(side)} {percent(chance)}" for side, chance in odds.items()
        )
        in_full_shoe = _("Chances from here, in an otherwise full shoe: {chances}.")
        say((_("Chances from here: {chances}.") if removed else in_full_shoe).format(chances=shown))
    for stake in waiting:
        say(_waiting_words(stake, coup))


def _waiting_words(waiting: _WaitingStake, coup: Coup) -> str:
    _name, bet, stake, net = waiting
    words = [_("{stake} on {bet} waits for the coup to end.", stake=money(stake), bet=bet.title)]
    if net is not None:
        words.append(_("From here it nets {net} on average.", net=money(net, signed=True)))
        if is_multiplied(bet):
            words.append(_("That is over all the multipliers that the table can draw."))
    elif _depends_on_given_multipliers(bet, coup):
        words.append(_("Its average is worked out only if you leave out --multipliers."))
    return prose(words)


def _depends_on_given_multipliers(bet: Bet, coup: Coup) -> bool:
    return is_multiplied(bet) and coup.multipliers is not None


def _place_stakes(
    texts: list[str], coup: Coup, table: Table, removed: str
) -> tuple[list[Settlement], list[_WaitingStake]]:
    """Settle stakes like "banker=20" if the coup is finished, and value them if it is not."""
    settled, waiting = [], []
    for source, amount in stakes_in(texts):
        name, bet = named_bet(source, table)
        stake = check_stake(table, amount, name)
        check_bet_on(table, bet, coup)
        if coup.next:
            net = _expected_net(bet, stake, coup, table, removed)
            waiting.append(_WaitingStake(name, bet, stake, net))
        else:
            settled.append(table.settle(coup, source, amount))
    return settled, waiting


def _waiting_data(waiting: _WaitingStake) -> Json:
    return {
        "bet": waiting.name,
        "stake": str(waiting.stake),
        "status": None,
        "net": None,
        "value": None if waiting.expected_net is None else str(waiting.expected_net),
    }


def _expected_net(
    bet: Bet, stake: Decimal, coup: Coup, table: Table, removed: str
) -> Decimal | None:
    """Return a stake's mean net result, given the cards of an unfinished coup.

    Returns None if the bet depends on suits, and the removed cards were given without them. It
    also does if the coup's multipliers are known, because the exact odds average over all of them.
    """
    if _depends_on_given_multipliers(bet, coup):
        return None
    priced = analyse([bet], table=table, remove=removed, known=coup.cards).bets.get(bet.name)
    return from_cents(round(priced.expected_value * to_cents(stake))) if priced else None


def show_coup(coup: Coup, settlements: Iterable[Settlement]) -> None:
    say(coup_picture(coup), *coup_sentences(coup))
    say(result_sentence(coup), style=f"bold {STYLES.get(coup.winner or '', '')}")
    for settled in settlements:
        say(payout_sentence(settled), style="green" if settled.status == "win" else None)
