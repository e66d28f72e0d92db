"""A betting system: follow a run of four or more, with a little on Tie from the 21st coup on.

baccarat system examples/ride_the_dragon.py
"""

BETS = ("player", "banker", "tie")
PLAYER, BANKER = 0, 1  # As `shoe` gives winners.


def next_stake(trip, memory, shoe):
    stake = trip.unit if shoe.streak >= 4 else 0
    return (
        stake if shoe.last == PLAYER else 0,
        stake if shoe.last == BANKER else 0,
        trip.unit // 5 if shoe.coups >= 20 else 0,
    )
