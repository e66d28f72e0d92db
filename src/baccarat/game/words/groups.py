"""Describing an entry of `has` in words, like "Banker has at least 2 sevens of the same suit".

The phrase says where the cards are, how many there are, and what they have in common.
"""

from dataclasses import replace

from baccarat.game.cards import RANKS, SUITS
from baccarat.game.conditions import number_words
from baccarat.game.groups import COLOURS, Among, Group, most_cards_in
from baccarat.i18n import _, all_of, any_of, join_clauses, join_conditions, ngettext, prose


def place_names() -> dict[str, str]:
    return {
        "p1": _("Player's first"),
        "p2": _("Player's second"),
        "p3": _("Player's third"),
        "b1": _("Banker's first"),
        "b2": _("Banker's second"),
        "b3": _("Banker's third"),
    }


def _passing_suits(group: Group) -> tuple[str, ...]:
    return tuple(suit for suit in SUITS if group.pile_of(suit) is not None)


def _simplified_filters(group: Group) -> Group:
    """Merge the filter on value into that on rank, and the filter on colour into that on suit."""
    rank, value, suit, colour = group.rank, group.value, group.suit, group.colour
    if rank:
        rank, value = tuple(filter(group.takes_rank, rank)), ()
    suits = _passing_suits(group)
    if suit or len(colour) > 1:
        suit, colour = (() if suits == tuple(SUITS) else suits), ()
    return replace(group, rank=rank, value=value, suit=suit, colour=colour)


def _simplify_group(group: Group) -> Group:
    """Return an equivalent entry without the keys that make no difference to it.

    For example, sevens are always of the same rank, and saying so would only confuse.
    """
    group = _simplified_filters(group)
    if len(group.groups) > 1:
        return group
    if group.groups:  # A single group of at least some size is the same as a range of counts.
        group = replace(
            group, groups=(), count=tuple(range(group.groups[0], _most_cards(group) + 1))
        )

    same, count, suits = group.same, group.count, _passing_suits(group)
    # Drop from `same` whatever the filters already guarantee.
    if sum(map(group.takes_rank, RANKS)) == 1:
        same = {"rank": None, "card": "suit"}.get(same or "", same)
    if len(suits) == 1:
        same = {"suit": None, "card": "rank"}.get(same or "", same)
    if same == "colour" and len({COLOURS[one] for one in suits}) == 1:
        same = None
    if isinstance(count, tuple):
        count = () if set(count) == set(range(1, _most_cards(group) + 1)) else tuple(sorted(count))
    # A single card is always a group, so `same` and `run` do not matter if the entry asks only
    # whether there is any such card, or looks at only one card.
    if count in ((), (0,)) or _most_cards(group) == 1:
        return replace(group, same=None, run=False, count=() if count == "all" else count)
    is_filtered = group.rank or group.value or group.suit or group.colour
    if count == "all" and not (is_filtered or same or group.run):
        count = ()
    return replace(group, same=same, count=count)


def _most_cards(group: Group) -> int:
    return most_cards_in(group.among)


def _places_phrase(places: tuple[str, ...]) -> str:
    return all_of(place_names()[place] for place in places)


def multiplied_phrase(among: Among) -> str:
    """Return a phrase that says which cards multiply a win."""
    if isinstance(among, str):
        return {
            "player": _("multiplied by Player's cards"),
            "banker": _("multiplied by Banker's cards"),
            "winner": _("multiplied by the winning hand's cards"),
            "loser": _("multiplied by the losing hand's cards"),
            "coup": _("multiplied by all of the cards"),
            "opening": _("multiplied by the first four cards"),
        }[among]
    return _("multiplied by the cards dealt as {places}", places=_places_phrase(among))


def _has_phrase(among: str | tuple[str, ...], cards: str) -> str:
    if isinstance(among, str):
        return {
            "player": _("Player has {cards}"),
            "banker": _("Banker has {cards}"),
            "winner": _("the winning hand has {cards}"),
            "loser": _("the losing hand has {cards}"),
            "either": _("at least one hand has {cards}"),
            "coup": _("the coup has {cards}"),
            "opening": _("the first four cards include {cards}"),
        }[among].format(cards=cards)
    named = {"places": _places_phrase(among), "cards": cards}
    return ngettext(
        "{places} card gives {cards}", "{places} cards include {cards}", len(among), **named
    )


def _all_are_phrase(among: str | tuple[str, ...], kind: str) -> str:
    if isinstance(among, str):
        return {
            "player": _("Player's cards are all {kind}"),
            "banker": _("Banker's cards are all {kind}"),
            "winner": _("the winning hand's cards are all {kind}"),
            "loser": _("the losing hand's cards are all {kind}"),
            "either": _("at least one hand's cards are all {kind}"),
            "coup": _("the coup's cards are all {kind}"),
            "opening": _("the first four cards are all {kind}"),
        }[among].format(kind=kind)
    return _("the cards dealt as {places} are all {kind}", places=_places_phrase(among), kind=kind)


def _count_phrase(noun: str, amount: str, count: int) -> str:
    """Return a phrase like "at least 2 sevens". `count` chooses the singular or the plural.

    `noun` is a rank, a suit, a colour, or empty for any card.
    """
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
        "s": ngettext("{amount} spade", "{amount} spades", count, amount=amount),
        "h": ngettext("{amount} heart", "{amount} hearts", count, amount=amount),
        "d": ngettext("{amount} diamond", "{amount} diamonds", count, amount=amount),
        "c": ngettext("{amount} club", "{amount} clubs", count, amount=amount),
        "red": ngettext("{amount} red card", "{amount} red cards", count, amount=amount),
        "black": ngettext("{amount} black card", "{amount} black cards", count, amount=amount),
        "": ngettext("{amount} card", "{amount} cards", count, amount=amount),
    }[noun]


def _rank_faces(group: Group) -> str:
    return any_of(rank.replace("T", "10") for rank in group.rank)


def _suit_names(group: Group) -> str:
    names = {"s": _("spades"), "h": _("hearts"), "d": _("diamonds"), "c": _("clubs")}
    return any_of(names[suit] for suit in group.suit)


def _filter_phrases(group: Group) -> dict[str, str]:
    """Return a phrase for each filter that the entry uses, by the name of its field."""
    words = {
        "rank": _("of rank {which}", which=_rank_faces(group)),
        "value": _("worth {which}", which=number_words(sorted(group.value))),
        "suit": _("in {which}", which=_suit_names(group)),
        "colour": _("coloured red") if "red" in group.colour else _("coloured black"),
    }
    return {field: phrase for field, phrase in words.items() if getattr(group, field)}


def _shared_phrases(group: Group) -> list[str]:
    """Return phrases for what the cards must have in common."""
    sames = {
        "rank": _("of the same rank"),
        "suit": _("of the same suit"),
        "colour": _("of the same colour"),
        "card": _("of the same rank and suit"),
    }
    return [*([sames[group.same]] if group.same else []), *([_("in sequence")] * group.run)]


def _how_many(group: Group, noun: str) -> str:
    """Return the entry's `count` with a noun, like "no aces" or "exactly 3 cards"."""
    counts = list(map(int, group.count)) or [1]
    if counts == [0]:
        return _("no {cards}", cards=_count_phrase(noun, "", 0).strip())
    to_the_most = len(counts) > 1 and counts == list(range(counts[0], _most_cards(group) + 1))
    if not group.count or (to_the_most and counts[0]):
        return _count_phrase(noun, _("at least {count}", count=counts[0]), counts[0])
    if len(counts) == 1:
        return _count_phrase(noun, _("exactly {count}", count=counts[0]), counts[0])
    if counts == list(range(len(counts))):
        return _count_phrase(noun, _("at most {count}", count=counts[-1]), counts[-1])
    return _count_phrase(noun, number_words(counts), counts[-1])


def _several_groups(group: Group, noun: str) -> str:
    """Describe `groups`, like "at least 3 cards of one rank and 2 of another"."""
    first, second, *rest = group.groups
    opening = {
        "rank": _("{cards} of one rank"),
        "suit": _("{cards} of one suit"),
        "colour": _("{cards} of one colour"),
        "card": _("{cards} of one rank and suit"),
    }[str(group.same)].format(cards=_count_phrase(noun, _("at least {count}", count=first), first))
    others = [_("{count} of yet another", count=size) for size in rest]
    return join_conditions([opening, _("{count} of another", count=second), *others])


def _counted_cards(group: Group) -> str:
    """Describe the cards that are wanted, like "exactly 2 sevens of the same suit".

    A filter with a single value becomes the noun. To stay readable, only one phrase follows the
    noun, and any other filters go in brackets.
    """
    filters, shared = _filter_phrases(group), join_conditions(_shared_phrases(group))
    field = next((f for f in ("rank", "suit", "colour") if len(getattr(group, f)) == 1), "")
    noun = getattr(group, field)[0] if field else ""
    filters.pop(field, None)
    if group.groups:
        cards = _several_groups(group, noun)
    elif shared and min(map(int, group.count)) < 2:
        # "1 card of the same rank" would make no sense, so say that the largest group is meant.
        message = _("{cards} in the largest group {shared}")
        cards = message.format(cards=_how_many(group, noun), shared=shared)
    elif shared:
        cards = prose([_how_many(group, noun), shared])
    elif field == "rank" and "suit" in filters:
        del filters["suit"]
        cards = _("{cards} of {suits}", cards=_how_many(group, noun), suits=_suit_names(group))
    else:
        cards = _how_many(group, noun)
        cards = prose([cards, filters.pop(next(iter(filters)))]) if filters else cards
    if "rank" in filters:
        filters["rank"] = _rank_faces(group)
    return (
        _("{cards} ({kind})", cards=cards, kind=join_clauses(filters.values()))
        if filters
        else cards
    )


def group_words(given: Group) -> str:
    group = _simplify_group(given)
    kind = join_conditions([*_filter_phrases(group).values(), *_shared_phrases(group)])
    if group.count == "all":
        return _all_are_phrase(group.among, kind)
    if isinstance(group.among, tuple) and len(group.among) == 1 and not group.count:
        return _(
            "{place} card is {kind}", place=_places_phrase(group.among), kind=kind or _("dealt")
        )
    return _has_phrase(group.among, _counted_cards(group))
