"""`baccarat total`: adds up a hand, and shows the sum."""

from argparse import ArgumentParser, Namespace

from baccarat.cli.options import add_json
from baccarat.cli.output import print_json, say
from baccarat.game.cards import parse_nonempty_cards, total
from baccarat.game.words.explanations import sum_words
from baccarat.game.words.names import faces
from baccarat.i18n import _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="*", metavar=_("CARDS"), help=_("like 5 8, 9h,K or King of Hearts")
    )
    add_json(parser)


def run(args: Namespace) -> None:
    cards = parse_nonempty_cards(" ".join(args.cards))
    if args.json:
        print_json({"cards": [str(card) for card in cards], "total": total(cards)})
    else:
        say(_("{cards}: {sum}.", cards=faces(cards), sum=sum_words(cards)))
        say(_("The total is {total}.", total=total(cards)), style="bold")
