"""Random variants of the game, and a plain dealer that uses none of the product's rules."""

from fractions import Fraction
from math import prod

from baccarat import load_table

PLACES = ("p1", "b1", "p2", "b2")
MULTIPLIED_BETS = {side: f"{side}-multiplied" for side in ("player", "banker", "tie")}


def random_chart(random):
    limits = [random.randint(0, 7) for _ in range(12)]
    return {"player": limits[0], "banker": limits[1], "against": limits[2:]}


def random_printed(random):
    places = random.sample(PLACES, random.randint(1, 2))
    return {place: random.choice("A23456789TK") + random.choice("shdc") for place in places}


def random_multipliers(random):
    def weights(numbers):
        return {n: random.randint(1, 9) for n in random.sample(numbers, random.randint(1, 3))}

    return {"cards": weights(range(0, 53, 4)), "values": weights(range(1, 9))}


def random_variant(random, **keys):
    """Return a table with its own chart, and perhaps printed cards or multipliers."""
    document = {"drawing": random_chart(random)}
    if random.random() < 0.5:
        document["printed"] = random_printed(random)
    if random.random() < 0.5:
        document |= {"multipliers": random_multipliers(random), **MULTIPLIED_BETS}
    return load_table(document | keys)


def plain_hands(table, from_shoe):
    """Deal Player's and Banker's hands from an iterator over the shoe's cards."""
    p1, b1, p2, b2 = (card or next(from_shoe) for card in table.printed)
    player, banker = [p1, p2], [b1, b2]
    if max(plain_total(player), plain_total(banker)) < 8:
        limit = table.chart.banker
        if plain_total(player) <= table.chart.player:
            player.append(next(from_shoe))
            limit = table.chart.against[player[2].value]
        if plain_total(banker) <= limit:
            banker.append(next(from_shoe))
    return player, banker


def plain_total(hand):
    return sum(card.value for card in hand) % 10


def plain_multiplied_nets(player, banker, drawn):
    """Return the net of a stake of one on each of `MULTIPLIED_BETS`."""

    def multiplier(cards):
        return prod(drawn.get(card, 1) for card in cards)

    lead = plain_total(player) - plain_total(banker)
    if lead > 0:
        nets = multiplier(player), -1, -1
    elif lead < 0:
        nets = -1, multiplier(banker) - Fraction(1, 20), -1
    else:
        nets = 0, 0, 5 * multiplier(player + banker)
    return {side: net - Fraction(1, 5) for side, net in zip(MULTIPLIED_BETS, nets, strict=True)}
