"""`baccarat odds`: prints the exact odds of bets, on a full or partly dealt shoe."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from baccarat.cli.options import add_bets, add_json, add_remove, integer, integers
from baccarat.cli.output import grid, print_json, say, warn
from baccarat.game.catalogue import catalogue_for
from baccarat.game.support import Feature
from baccarat.game.table import Table
from baccarat.game.table_bets import named_bets
from baccarat.i18n import N_, _, printable, typed_words
from baccarat.odds import BetOdds, Odds, analyse
from baccarat.odds.output import tables, variants


def _decks(text: str) -> list[int | str]:
    endless = typed_words(N_("inf infinite ∞"))
    return ["infinite" if n.strip().lower() in endless else integer(n) for n in text.split(",")]


def configure(parser: ArgumentParser) -> None:
    shoe = parser.add_mutually_exclusive_group()
    shoe.add_argument(
        "--decks",
        type=_decks,
        metavar="N",
        help=_("1 to 12, or infinite; several, like 8,6,1, are compared"),
    )
    shoe.add_argument(
        "--counts",
        type=integers,
        metavar="C0,...,C9",
        help=_("how many cards of each value, from 0 (tens and courts) to 9"),
    )
    add_remove(parser)
    parser.add_argument(
        "--known",
        nargs="+",
        default=[],
        metavar=_("CARDS"),
        help=_("the next cards in shoe order; ? is any card, and 6/7/8/9 any of those"),
    )
    add_bets(parser, _("a bet to price line by line; may be repeated"))
    parser.add_argument("--all", action="store_true", help=_("price the whole catalogue"))
    parser.add_argument("--removal", action="store_true", help=_("add the effects of removal"))
    parser.add_argument(
        "--target-edge",
        metavar=_("SHARE"),
        help=_("find the pay on each line that gives this edge"),
    )
    parser.add_argument(
        "--target-return",
        metavar=_("SHARE"),
        help=_("find each weight of the multipliers that gives this return"),
    )
    parser.add_argument("--meter", metavar="X", help=_("a progressive meter's size, in stakes"))
    parser.add_argument(
        "--report", metavar=_("FILE"), help=_("write a par sheet, ending in .html or .csv")
    )
    add_json(parser)


def _catalogue_and(own: Sequence[str], table: Table) -> list[str]:
    """Return the catalogue's bets and then the user's own.

    A user's bet replaces one of the same name, which a later release may have added.
    """
    taken = named_bets(own, table)
    return [*(name for name in catalogue_for(table, set(Feature)) if name not in taken), *own]


def run(args: Namespace) -> None:
    odds = analyse(
        _catalogue_and(args.bet or (), args.table) if args.all else args.bet,
        table=args.table,
        decks=args.decks and args.decks[0],
        compare=(args.decks or ())[1:],
        target_edge=args.target_edge,
        counts=args.counts,
        remove=" ".join(args.remove),
        removal=args.removal,
        known=" ".join(args.known),
        meter=args.meter,
        target_return=args.target_return,
    )
    if args.report:
        odds.write_report(args.report)
    if args.json:
        print_json(odds.to_dict())
    else:
        adds_detail = args.removal or args.target_edge or args.target_return
        _show(odds, in_detail=bool(adds_detail or (args.bet and not args.all)))
        if args.report:
            say("", _("Wrote {path}.", path=printable(args.report)))
    if args.bet and not args.known:
        _warn_of_impossible_lines(odds)
    for name, reason in odds.unpriced.items():
        warn(_("{name} is not priced. {reason}", name=name, reason=reason))


def _warn_of_impossible_lines(odds: Odds) -> None:
    for name, priced in odds.bets.items():
        # The last entry is not a payline. It stands for the coups that no payline matches.
        for number, line in enumerate(priced.lines[:-1], 1):
            if not line.ways:
                message = _(
                    "{name}: payline {number} never applies. It cannot happen with this shoe, "
                    "or an earlier line always decides first."
                )
                warn(message.format(name=name, number=number))


def _show(odds: Odds, in_detail: bool) -> None:
    say(tables.shoe_words(odds), style="bold")
    say(*tables.odds_summary(odds), "", grid(*tables.outcomes_grid(odds)))
    if odds.bets:
        say("", grid(*tables.bets_grid(odds.bets)))
    if odds.bets and odds.compared:
        say("", grid(*tables.decks_grid(odds)))
    if not in_detail:
        if notes := variants.summary_notes(odds.bets):
            say("", *notes)
        say("", _("Add --bet NAME for a bet's paylines, or --all for the whole catalogue."))
    elif odds.bets:
        for priced in odds.bets.values():
            _show_bet(priced)
            if odds.target_edge is not None:
                say(*tables.target_sentences(priced, odds.target_edge))
            for sentence, toml in variants.weight_solutions(priced, odds.target_return):
                say("", sentence, *([f"    {toml}"] if toml else []))
        say("", tables.fair_pay_note(), style="dim")


def _show_bet(priced: BetOdds) -> None:
    say("", priced.bet.title, style="bold")
    if notes := variants.bet_notes(priced):
        say(*notes, "")
    # List the conditions above the table, because the figures alone fill a narrow terminal.
    headings, rows = tables.lines_grid(priced)
    say(*(f"{number}. {row[0]}" for number, row in enumerate(rows, 1)))
    figures = ([f"{number}.", *row[1:]] for number, row in enumerate(rows, 1))
    say(grid(["", *headings[1:]], figures), tables.value_words(priced))
    more = tables.more_figures(priced)
    say("", grid(list(more), [list(more.values())], words=0))
    for title, figure_table in variants.bet_grids(priced):
        say("", title, grid(*figure_table))
    if priced.removal:
        say("", tables.removal_title(), grid(*tables.removal_grid(priced)))
