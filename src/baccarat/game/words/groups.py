"""An entry of `has` in words: where the cards are, how many, and what they share."""

from baccarat.game.conditions import number_words
from baccarat.game.groups import SOURCES, Group
from baccarat.i18n import _, all_of, any_of, ngettext


def place_names() -> dict[str, str]:
    return {
        "p1": _("Player's first"),
        "p2": _("Player's second"),
        "p3": _("Player's third"),
        "b1": _("Banker's first"),
        "b2": _("Banker's second"),
        "b3": _("Banker's third"),
    }


def _where(among: str | tuple[str, ...], cards: str) -> str:
    if isinstance(among, str):
        return {
            "player": _("Player has {cards}"),
            "banker": _("Banker has {cards}"),
            "winner": _("the winning hand has {cards}"),
            "loser": _("the losing hand has {cards}"),
            "either": _("either hand has {cards}"),
            "coup": _("the coup has {cards}"),
            "opening": _("the first four cards include {cards}"),
        }[among].format(cards=cards)
    places = place_names()
    named = {"places": all_of(places[place] for place in among), "cards": cards}
    return ngettext(
        "{places} card gives {cards}", "{places} cards include {cards}", len(among), **named
    )


def _counted(noun: str, amount: str, count: int) -> str:
    """`noun` is a rank, a colour, or empty for any card."""
    return {
        "A": ngettext("{amount} ace", "{amount} aces", count, amount=amount),
        "2": ngettext("{amount} two", "{amount} twos", count, amount=amount),
        "3": ngettext("{amount} three", "{amount} threes", count, amount=amount),
        "4": ngettext("{amount} four", "{amount} fours", count, amount=amount),
        "5": ngettext("{amount} five", "{amount} fives", count, amount=amount),
        "6": ngettext("{amount} six", "{amount} sixes", count, amount=amount),
        "7": ngettext("{amount} seven", "{amount} sevens", count, amount=amount),
        "8": ngettext("{amount} eight", "{amount} eights", count, amount=amount),
        "9": ngettext("{amount} nine", "{amount} nines", count, amount=amount),
        "T": ngettext("{amount} ten", "{amount} tens", count, amount=amount),
        "J": ngettext("{amount} jack", "{amount} jacks", count, amount=amount),
        "Q": ngettext("{amount} queen", "{amount} queens", count, amount=amount),
        "K": ngettext("{amount} king", "{amount} kings", count, amount=amount),
        "red": ngettext("{amount} red card", "{amount} red cards", count, amount=amount),
        "black": ngettext("{amount} black card", "{amount} black cards", count, amount=amount),
        "": ngettext("{amount} card", "{amount} cards", count, amount=amount),
    }[noun]


def _how_many(group: Group, noun: str) -> str:
    if isinstance(group.count, str):
        return {"red": _("only red cards"), "black": _("only black cards"), "": _("only cards")}[
            noun
        ]
    if group.groups:
        return _counted(noun, " + ".join(map(str, group.groups)), sum(group.groups))
    most = SOURCES[group.among] if isinstance(group.among, str) else len(group.among)
    counts = sorted(group.count) or [1]
    if not group.count or (len(counts) > 1 and counts == list(range(counts[0], most + 1))):
        return _counted(noun, _("at least {count}", count=counts[0]), counts[0])
    exact = _("exactly {count}", count=counts[0]) if len(counts) == 1 and counts[0] else ""
    return _counted(noun, exact or number_words(counts), counts[-1])


def group_words(group: Group) -> str:
    colour = group.colour[0] if len(group.colour) == 1 else ""
    noun = group.rank[0] if len(group.rank) == 1 and group.count != "all" else colour
    cards = _how_many(group, noun)
    suits = {"s": _("spades"), "h": _("hearts"), "d": _("diamonds"), "c": _("clubs")}
    sames = {
        "rank": _("{cards} of one rank"),
        "suit": _("{cards} of one suit"),
        "colour": _("{cards} of one colour"),
        "card": _("{cards} of one rank and suit"),
    }
    ranks = [rank.replace("T", "10") for rank in group.rank]
    for applies, phrase, which in (
        (group.rank and noun not in group.rank, _("{cards} of rank {which}"), ranks),
        (group.value, _("{cards} worth {which}"), [number_words(group.value)]),
        (colour == "red" != noun, _("{cards} in red"), []),
        (colour == "black" != noun, _("{cards} in black"), []),
        (group.suit, _("{cards} in {which}"), [suits[suit] for suit in group.suit]),
        (group.same, sames.get(group.same or "", ""), []),
        (group.groups, _("{cards} each"), []),
        (group.run, _("{cards} in sequence"), []),
    ):
        cards = phrase.format(cards=cards, which=any_of(which)) if applies else cards
    return _where(group.among, cards)
