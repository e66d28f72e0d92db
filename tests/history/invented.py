"""Honest shoes in made-up shapes, with made-up headings and columns that mean nothing."""

import json
from collections import Counter
from decimal import Decimal
from random import Random
from typing import NamedTuple

import baccarat
from baccarat.game.cards import DECK
from tests.history.histories import as_csv, as_workbook
from tests.history.test_shapes import SPELLINGS, ranks

SIDES = ("player", "banker", "tie")
STAKES = (10, 20, 50, 100, 250)
WORDS = [SIDES, "PBT", "闲庄和", ("Punto", "Banco", "Egalité"), "012", ("azul", "rojo", "verde")]
FORMATS = {
    "csv": as_csv,
    "semicolons": lambda rows: "Evening session\n\n" + as_csv(rows, delimiter=";"),
    "tsv": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "json": lambda rows: json.dumps({"seats": [1, 4], "log": rows}, default=str),
    "jsonl": lambda rows: "\n".join(json.dumps(row, default=str) for row in rows),
    "workbook": lambda rows: as_workbook(Log=rows),
}


class Invented(NamedTuple):
    content: object
    coups: int
    findings: list


def _noise(random, row):
    return {
        "time": f"21:{row // 2 % 60:02}:{random.randrange(60):02}",
        "note": random.choice(["", "", "tired", "new dealer", "ok"]),
        "seat": random.randint(1, 7),
        "seconds": round(random.uniform(20, 60), 1),
        "online": random.choice(["yes", "no"]),
        "reference": f"{random.getrandbits(48):012x}",
    }


def _cards(style, write, player, banker, order):
    if style == "order":
        return {"cards": write(order)}
    if style == "hands":
        return {"player_cards": write(player), "banker_cards": write(banker)}
    hands = {"P": player, "B": banker} if style == "singles" else {}
    return {f"{s}{n + 1}": ranks(hand[n : n + 1]) for s, hand in hands.items() for n in range(3)}


def _spare_ten(played, shoe):
    dealt = Counter(
        card for settled in played if settled.shoe == shoe for card in settled.coup.cards
    )
    return min((card for card in DECK if not card.value), key=dealt.__getitem__)


def invent(seed, fault=False):
    random = Random(seed)
    game, count = baccarat.Game(seed=seed, bankroll=10**9), random.choice([12, 30, 70, 130])
    style = random.choice(["hands", "hands", "order", "singles", "none"])
    write = random.choice([ranks, *SPELLINGS.values()] if style == "hands" else [ranks])
    totals, winner = (style == "none" or random.random() < 0.6 for _each in range(2))
    words = dict(zip(SIDES, random.choice(WORDS[:4] if style == "none" else WORDS), strict=True))
    money = random.choice([None, "net", "payout", "balance"])
    kinds = ["draw"] * (style in ("hands", "singles")) + ["total"] * (totals and style != "none")
    kinds += ["winner"] * winner + ["payout"] * bool(money)
    kind, at = random.choice(kinds or [None]) if fault else None, random.randrange(2, count)
    numbered, noise = random.random() < 0.6, random.sample(list(_noise(random, 0)), 3)
    rows, balance, findings = [], Decimal(5000), []
    stakes = [(random.choice(SIDES[:2] * 3 + SIDES), random.choice(STAKES)) for _ in range(count)]
    played = [game.play({bet: stake}) for bet, stake in stakes]
    for index, ((bet, stake), settled) in enumerate(zip(stakes, played, strict=True)):
        coup, net = settled.coup, settled.net
        player, banker = coup.player.cards, coup.banker.cards
        said = {"total": coup.player.total, "winner": coup.winner}
        # An extra ten changes no total, so that the draw is the only fault.
        if kind and not findings and index >= at and (kind != "draw" or len(banker) == 2):
            findings.append((index + 1, kind))
            banker += (_spare_ten(played, settled.shoe),) if kind == "draw" else ()
            said["total"] ^= kind == "total"
            said["winner"] = SIDES[SIDES.index(coup.winner) - (kind == "winner")]
            net += 7 * (kind == "payout")
        balance += net
        row = {"shoe": settled.shoe, "coup": settled.number} if numbered else {}
        row |= _cards(style, write, player, banker, coup.cards)
        row |= {"player_total": said["total"], "banker_total": coup.banker.total} if totals else {}
        row |= {"winner": words[said["winner"]]} if winner else {}
        amounts = {"net": net, "payout": net + stake, "balance": balance}
        row |= {"bet": bet, "stake": stake, money: amounts[money]} if money else {}
        rows.append(row | {name: _noise(random, index)[name] for name in noise})
    share = random.choice([0, 0.4, 1])
    made_up = {
        name: "".join(random.choices("zwxfv", k=3)) + "aeiou"[n % 5] * (2 + n // 5)
        for n, name in enumerate(rows[0])
    }
    names = {
        name: made_up[name] if name in noise or random.random() < share else name
        for name in rows[0]
    }
    rows = [{names[name]: cell for name, cell in row.items()} for row in rows]
    return Invented(random.choice(list(FORMATS.values()))(rows), count, findings)
