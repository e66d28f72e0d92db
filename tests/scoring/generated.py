"""Scorecards for tests: typed ones, and random mixes of results, totals, cards and misdeals."""

from baccarat import Shoe
from baccarat.scoring import Entry, Scorecard
from baccarat.scoring.entries import STANDARD_DEALING, entry_as_dealt

FORMS = ("winner", "pairs", "winning total", "totals", "cards", "ranks", "misdeal")


def scorecard_of(*lines, name=""):
    scorecard = Scorecard(name)
    for line in lines:
        scorecard = scorecard.enter(line)
    return scorecard


def _misdeal(coup, shoe, random):
    """Take a third card away from a hand, or give it one."""
    hands = [list(coup.player.cards), list(coup.banker.cards)]
    hand = random.choice(hands)
    hand[2:] = [] if len(hand) == 3 else shoe.deal().cards[:1]
    return entry_as_dealt(*hands, STANDARD_DEALING)


def random_entry(shoe, random, form):
    coup = shoe.deal()
    if form == "misdeal":
        return _misdeal(coup, shoe, random)
    if form in ("cards", "ranks"):
        return Entry.of_cards([card if form == "cards" else card.rank for card in coup.cards])
    known = {}
    if form == "pairs":
        known = {"player_pair": coup.player.pair, "banker_pair": coup.banker.pair}
    if form == "totals" or (form == "winning total" and coup.winner != "banker"):
        known["player_total"] = coup.player.total
    if form == "totals" or (form == "winning total" and coup.winner == "banker"):
        known["banker_total"] = coup.banker.total
    return Entry.of_result(coup.winner, **known)


def random_scorecard(random, name=""):
    """Return a scorecard of 1 to 60 coups, in a random choice of the forms."""
    shoe = Shoe.shuffled(seed=random.randrange(10**9))
    forms = random.sample(FORMS, random.choice([1, 1, 2, 3, len(FORMS)]))
    # A misdeal may use up two of the shoe's coups.
    coups = random.choice([1, 2, 3, 8, 35 if "misdeal" in forms else 60])
    entries = [random_entry(shoe, random, random.choice(forms)) for _coup in range(coups)]
    return Scorecard(name, entries=tuple(entries))
