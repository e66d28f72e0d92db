"""Seeded bets that use every kind of condition."""

from contextlib import suppress

from baccarat import BaccaratError, load_bet
from baccarat.game.groups import MOST_CARDS_IN, PLACES, SAME_CHOICES

WHEN = {
    "winner": ["player", "banker", "tie"],
    "winner_total": ["0-5", "6+"],
    "loser_cards": [2, 3],
    "total_sum": ["0-9", "10+"],
    "player_pair": [False, True],
    "banker_suited": [False, True],
    "player_colour": ["red", "mixed"],
    "same_rank": [False],
}


def _entry(random, ranks, suits):
    entry = {"in": random.choice([*MOST_CARDS_IN, "coup", random.sample(PLACES, 3)])}
    options = {"rank": random.sample(ranks, random.randint(1, 2)), "value": "0-4", "run": True}
    options |= {"suit": random.sample("shdc", 2), "colour": "red"} if suits else {}
    entry |= {key: options[key] for key in options if random.random() < 0.25}
    if random.random() < 0.6:
        entry["same"] = random.choice(SAME_CHOICES if suits else ["rank"])
    ends = [{"count": count} for count in (0, 1, 2, 3, "2+", "all", [0, 2])]
    return entry | random.choice([*ends, {}, {"groups": [2, 1]}, {"groups": [2, 2]}])


def random_bet(random, ranks="A23456789TJQK", suits=True):
    while True:
        lines = []
        for pays in random.sample([0, 1, 3, "7:2", -0.5, -3], 3):
            facts = random.sample(
                [f for f in WHEN if suits or f[-3:] not in "ted our"], random.randint(0, 1)
            )
            has = [_entry(random, list(ranks), suits) for _ in range(random.choice([1, 1, 2]))]
            lines.append(
                {"when": {f: random.choice(WHEN[f]) for f in facts}, "has": has, "pays": pays}
            )
        with suppress(BaccaratError):
            return load_bet({"name": "random", "lines": lines})
