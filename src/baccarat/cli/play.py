"""`baccarat play`: an interactive game in the terminal."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import ExitStack, suppress
from decimal import Decimal

from baccarat.cli import exit_status
from baccarat.cli.bet_entry import COMMAND_OF_WORD, parse_stakes, short_names
from baccarat.cli.deal import show_coup
from baccarat.cli.options import add_bets, add_seed
from baccarat.cli.output import ask, console, grid, say, warn
from baccarat.cli.rules import show_rules
from baccarat.errors import BaccaratError
from baccarat.game.drawing import Side
from baccarat.game.money import to_cents
from baccarat.game.play import Game, playable_bets
from baccarat.game.settlement import fee_in_cents
from baccarat.game.support import PLAYABLE, require_support
from baccarat.game.table import Table
from baccarat.game.table_bets import named_bets, with_bets
from baccarat.game.words.layout import difference_sentences, fee_sentences
from baccarat.game.words.names import card_face, pay_words, side_letter
from baccarat.history.writer import HistoryWriter
from baccarat.i18n import _, money, ngettext, prose
from baccarat.interrupts import uninterrupted
from baccarat.odds.streaks_words import run_sentence
from baccarat.roads import Roads
from baccarat.roads.terminal import roads_picture

RESULTS_IN_PROMPT = 24


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bankroll", default="1000", metavar="X", help=_("play money to start with (1000)")
    )
    parser.add_argument(
        "--history", metavar=_("FILE"), help=_("add each coup to this CSV file as it is settled")
    )
    add_bets(parser, _("a side bet to add to the table; may be repeated"))
    add_seed(parser)


def run(args: Namespace) -> int:
    added = named_bets(args.bet or (), args.table).values()
    require_support(args.table.printed, added, PLAYABLE)
    game = Game(with_bets(args.table, added), bankroll=args.bankroll, seed=args.seed)
    with ExitStack() as stack:
        history = None
        if args.history:
            history = stack.enter_context(
                HistoryWriter(args.history, game.table, playable_bets(game.table).values())
            )
        session = PlaySession(game, history)
        stack.callback(session.summarise)
        with suppress(EOFError, KeyboardInterrupt):
            session.play()
    return exit_status.after_session(session.refused)


def _cheapest_bet_in_cents(table: Table) -> int:
    """Return the table's minimum stake, with the lowest fee that a bet takes on it."""
    stake = to_cents(table.minimum)
    fees = (fee_in_cents(bet, stake) for bet in playable_bets(table).values())
    return stake + min(fees, default=0)


class PlaySession:
    """The prompt loop of one game, and the totals for the summary at its end."""

    def __init__(self, game: Game, history: HistoryWriter | None) -> None:
        self.game, self.history = game, history
        self.last_stakes: dict[str, Decimal] = {}
        self.winners: Counter[str] = Counter()
        self.shoe_winners: list[Side] = []
        self.staked = self.fees = self.net = Decimal(0)
        self.refused = False

    def play(self) -> None:
        if sys.stdin.isatty():
            # Importing readline gives `input` line editing. Not every platform has it.
            with suppress(ImportError):
                import readline  # noqa: F401
        say(_("Baccarat, table {name}. Play money only.", name=self.game.table.title), style="bold")
        self.show_help()
        self.announce_shoe()
        while True:
            line = self.ask()
            word, _space, rest = line.partition(" ")
            command = COMMAND_OF_WORD.get(word.lower()) if line else "repeat"
            if command == "quit":
                return
            try:
                should_deal = self.handle_line(command, line, rest)
            except BaccaratError as error:
                self.refused = True
                warn(f"{error} " + _("Type ? for help."))
            else:
                if should_deal:
                    self.deal()

    def ask(self) -> str:
        game, short = self.game, short_names(self.game.table)
        again = " ".join(f"{short[name]} {money(x)}" for name, x in self.last_stakes.items())
        status = _(
            "Shoe {shoe}, coup {coup}. Balance {balance}.",
            shoe=game.shoe_number,
            coup=len(game.history) + 1,
            balance=money(game.balance),
        )
        recent = "".join(
            side_letter(str(past.coup.winner)) for past in game.history[-RESULTS_IN_PROMPT:]
        )
        say(f"\n{status}  {recent}".rstrip(), style="bold")
        return ask(_("Bet [Enter: {again}] > ", again=again or _("watch")))

    def handle_line(self, command: str | None, line: str, rest: str) -> bool:
        """Carry out a command, or place the stakes on `line` if `command` is None.

        `rest` is the text after the command's word. Returns whether a coup should now be dealt.
        """
        game = self.game
        match command:
            case "help":
                self.show_help()
            case "rules":
                show_rules(game.table)
            case "roads":
                say(roads_picture(Roads(past.coup for past in game.history), console().width))
            case "add":
                game.top_up(rest or "1000")
            case "watch":
                game.bet({})
            case "repeat":
                game.bet(self.last_stakes)
            case _:
                game.bet(parse_stakes(line, game.table))
                self.last_stakes = dict(game.stakes)
        return command in ("watch", "repeat", None)

    def deal(self) -> None:
        game, shoe = self.game, self.game.shoe
        cut_was_out = shoe.cut_card_out
        # Ctrl-C must not leave a settled coup out of the summary or the history file.
        with uninterrupted():
            settled = game.play()
            winner = Side(str(settled.coup.winner))
            self.winners[winner] += 1
            self.staked += sum(settlement.stake for settlement in settled.settlements)
            self.fees += sum(settlement.fee for settlement in settled.settlements)
            self.net += settled.net
            if self.history:
                self.history.write(settled)
        show_coup(settled.coup, settled.settlements)
        self.shoe_winners.append(winner)
        # A tie leaves the run as it was, and that has been remarked on already.
        if winner is not Side.TIE and (run := run_sentence(self.shoe_winners, game.table)):
            say(prose([run, _("A run says nothing about who wins the next coup.")]), style="dim")
        if shoe.finished:
            say("", _("That was the last coup of the shoe."), style="yellow")
            self.shoe_winners.clear()
            self.announce_shoe()
        elif shoe.cut_card_out and not cut_was_out:
            say(_("The cut card is out: the next coup is the last of the shoe."), style="yellow")
        if settled.settlements and to_cents(game.balance) < _cheapest_bet_in_cents(game.table):
            say(_("Your play money is gone. Type add 500 for more, or w to watch."), style="yellow")

    def announce_shoe(self) -> None:
        shoe = self.game.shoe
        words = [_("Shoe {number} is shuffled.", number=self.game.shoe_number)]
        if shoe.burn_card:
            words.append(_("The dealer shows {card}.", card=card_face(shoe.burn_card)))
        if unseen := shoe.burned - bool(shoe.burn_card):
            words.append(ngettext("{count} card is burned.", "{count} cards are burned.", unseen))
        say(prose(words))

    def show_help(self) -> None:
        table = self.game.table
        short = short_names(table)
        rows = [
            (short[name], bet.title, " / ".join(pay_words(x.pays) for x in bet.lines if x.pays > 0))
            for name, bet in playable_bets(table).items()
        ]
        say("", grid((_("Type"), _("Bet"), _("Pays")), rows, words=3), "")
        if terms := [*difference_sentences(table), *fee_sentences(table)]:
            say(*terms, "")
        say(
            _("Type bets and stakes, like b 10 or p 25 t 5. Enter repeats the last bet."),
            _("w watch a coup · r roads · rules · add 500 top up · ? help · q quit"),
            "",
        )

    def summarise(self) -> None:
        say(
            "",
            _(
                "Coups played: {coups}. Player won {player}, Banker {banker}, ties {tie}.",
                coups=self.winners.total(),
                **{side: self.winners[side] for side in ("player", "banker", "tie")},
            ),
            _(
                "Staked {staked}, net {net}. You leave with {balance}.",
                staked=money(self.staked),
                net=money(self.net, signed=True),
                balance=money(self.game.balance),
            ),
        )
        if self.fees:
            say(_("The net includes {fees} in fees.", fees=money(self.fees)))
