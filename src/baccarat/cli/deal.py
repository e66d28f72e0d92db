from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from decimal import Decimal

from baccarat.cli.options import add_json, add_seed
from baccarat.cli.output import print_json, say
from baccarat.errors import BaccaratError
from baccarat.game.coup import Coup
from baccarat.game.dealing import deal
from baccarat.game.files.bets import named_bet
from baccarat.game.output.data import dealt_data
from baccarat.game.output.terminal import coup_picture
from baccarat.game.table import Settlement, Table, check_stake
from baccarat.game.words.explanations import coup_sentences, payout_sentence, result_sentence
from baccarat.game.words.names import side_name
from baccarat.i18n import _, money, percent, quoted
from baccarat.odds import chances
from baccarat.presentation.terminal import STYLES


def configure(parser: ArgumentParser) -> None:
    cards = _("CARDS")
    parser.add_argument("cards", nargs="*", metavar=cards, help=_("in shoe order, like 2 2 3 4 5"))
    parser.add_argument("--player", nargs="+", metavar=cards, help=_("Player's cards"))
    parser.add_argument("--banker", nargs="+", metavar=cards, help=_("Banker's cards"))
    parser.add_argument(
        "--bet",
        action="append",
        default=[],
        metavar=_("NAME=STAKE"),
        help=_("a bet to settle, like banker=20; may be repeated"),
    )
    add_seed(parser)
    add_json(parser)


def run(args: Namespace) -> None:
    table: Table = args.table
    cards, player, banker = (
        " ".join(words) if words else None for words in (args.cards, args.player, args.banker)
    )
    coup = deal(cards, player=player, banker=banker, seed=args.seed, table=table)
    odds = chances(coup, table=table)
    placed = [_placed(text, table) for text in args.bet]
    settlements = [] if coup.next else [table.settle(coup, b, s) for _name, b, s in placed]
    waiting = [(name, stake) for name, _bet, stake in placed if coup.next]
    if args.json:
        data = dealt_data(coup, table, settlements)
        data["bets"] += [
            {"bet": n, "stake": str(s), "status": None, "net": None} for n, s in waiting
        ]
        print_json(data)
        return
    show_coup(coup, settlements)
    if coup.next:
        shown = "; ".join(f"{side_name(side)} {percent(chance)}" for side, chance in odds.items())
        say(_("Chances from here, in an otherwise full shoe: {chances}.", chances=shown))
    for _name, source, stake in placed if coup.next else ():
        title = named_bet(source, table)[1].title
        say(_("{stake} on {bet} waits for the coup to end.", stake=money(stake), bet=title))


def _placed(text: str, table: Table) -> tuple[str, str, Decimal]:
    source, equals, stake = text.rpartition("=")
    if not equals:
        message = _("{text} has no stake. Write a bet like banker=20.", text=quoted(text))
        raise BaccaratError(message, text)
    name = named_bet(source, table)[0]
    return name, source, check_stake(table, stake, name)


def show_coup(coup: Coup, settlements: Iterable[Settlement]) -> None:
    say(coup_picture(coup), *coup_sentences(coup))
    say(result_sentence(coup), style=f"bold {STYLES.get(coup.winner or '', '')}")
    for settled in settlements:
        say(payout_sentence(settled), style="green" if settled.status == "win" else None)
