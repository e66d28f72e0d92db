"""Shoes in made-up shapes, with made-up headings, columns that mean nothing, and known faults."""

import json
from collections import Counter, defaultdict
from decimal import Decimal
from math import ceil
from random import Random
from typing import NamedTuple

import baccarat
from baccarat.game.cards import DECK
from tests.history.histories import as_csv, as_workbook
from tests.history.test_shapes import SPELLINGS, ranks

SIDES = ("player", "banker", "tie")
STAKES = (10, 20, 50, 100, 250)
WORDS = [
    SIDES,
    "PBT",
    "闲庄和",
    ("Punto", "Banco", "Egalité"),
    "012",
    ("azul", "rojo", "verde"),
    ("Win", "Loss", "Tie"),
    "+-=",
]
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
    mapping: dict


def _noise(random, row):
    return {
        "time": f"21:{row // 2 % 60:02}:{random.randrange(60):02}",
        "note": random.choice(["", "", "tired", "new dealer", "ok"]),
        "seat": random.randint(1, 7),
        "seconds": round(random.uniform(20, 60), 1),
        "online": random.choice(["yes", "no"]),
        "reference": f"{random.getrandbits(48):012x}",
    }


def _cards(style, write, no_card, player, banker, order):
    """Each column's heading and role, and its cell."""
    if style == "order":
        return {("cards", "cards"): write(order)}
    cells = {}
    for side, hand in zip(SIDES, (player, banker), strict=False):
        parts = {
            "hands": {f"{side}_cards": hand},
            "third apart": {f"{side} initial cards": hand[:2], f"{side} third card": hand[2:]},
            "singles": {f"{side[0].upper()}{n + 1}": hand[n : n + 1] for n in range(3)},
            "none": {},
        }[style]
        cells |= {(name, f"{side}_cards"): write(cards) or no_card for name, cards in parts.items()}
    return cells


def _spare_ten(played, shoe):
    dealt = Counter(
        card for settled in played if settled.shoe == shoe for card in settled.coup.cards
    )
    return min((card for card in DECK if not card.value), key=dealt.__getitem__)


def _own(**cells):
    return {(role, role): cell for role, cell in cells.items()}


def invent(seed, share=0):
    """A seed always gives the same sheet. A larger `share` spoils the same rows, and more."""
    random = Random(seed)
    game, count = baccarat.Game(seed=seed, bankroll=10**9), random.choice([12, 30, 70, 130])
    style = random.choice(["hands", "hands", "third apart", "order", "singles", "none"])
    write = random.choice([ranks, *SPELLINGS.values()] if style == "hands" else [ranks])
    no_card = random.choice(["", "", "–", "stays", "nein"])
    totals, winner = (style == "none" or random.random() < 0.6 for _each in range(2))
    words = dict(zip(SIDES, random.choice(WORDS[:4] if style == "none" else WORDS), strict=True))
    call = "{} takes it {} to {}" if len(words["tie"]) > 1 and random.random() < 0.3 else "{}"
    money = random.choice([None, "net", "payout", "balance"])
    kinds = ["draw"] * (style not in ("order", "none")) + ["total"] * (totals and style != "none")
    kinds += ["winner"] * winner + ["payout"] * bool(money)
    kind = random.choice(kinds or [None])
    numbered, noise = random.random() < 0.6, random.sample(list(_noise(random, 0)), 3)
    stakes = [(random.choice(SIDES[:2] * 3 + SIDES), random.choice(STAKES)) for _ in range(count)]
    played = [game.play({bet: stake}) for bet, stake in stakes]
    # An extra card is the fault in a draw, and nothing shows what the first balance should be.
    open_rows = [
        n for n in range(1, count) if kind != "draw" or not played[n].coup.banker.cards[2:]
    ]
    random.shuffle(open_rows)
    spoilt = open_rows[: ceil(share * len(open_rows))] if kind else []
    rows, balance = [], Decimal(5000)
    for index, ((bet, stake), settled) in enumerate(zip(stakes, played, strict=True)):
        coup, net, slip = settled.coup, settled.net, random.randint(1, 8)
        player, banker = coup.player.cards, coup.banker.cards
        total, side = coup.player.total, coup.winner
        if index in spoilt:
            # An extra ten changes no total, so that the draw is the only fault.
            banker += (_spare_ten(played, settled.shoe),) if kind == "draw" else ()
            total = (total + slip * (kind == "total")) % 10
            side = SIDES[SIDES.index(side) - (1 + slip % 2) * (kind == "winner")]
            net += slip * (kind == "payout")
        balance += net
        both = sorted((coup.player.total, coup.banker.total), reverse=True)
        row = _own(shoe=settled.shoe, coup=settled.number) if numbered else {}
        row |= _cards(style, write, no_card, player, banker, coup.cards)
        row |= _own(player_total=total, banker_total=coup.banker.total) if totals else {}
        row |= _own(winner=call.format(words[side], *both)) if winner else {}
        if money:
            role = money.replace("payout", "returned")
            amount = {"net": net, "payout": net + stake, "balance": balance}[money]
            row |= _own(bet=bet, stake=stake) | {(money, role): amount}
        rows.append(row | {(name, "ignore"): _noise(random, index)[name] for name in noise})
    renamed = random.choice([0, 0.4, 1])
    names, columns = {}, defaultdict(list)
    for n, (name, role) in enumerate(rows[0]):
        made_up = "".join(random.choices("zwxfv", k=3)) + "aeiou"[n % 5] * (2 + n // 5)
        names[name, role] = made_up if name in noise or random.random() < renamed else name
        columns[role].append(names[name, role])
    rows = [{names[key]: cell for key, cell in row.items()} for row in rows]
    codes = {word: side for side, word in words.items()} | ({no_card: "none"} if no_card else {})
    findings = [(index + 1, kind) for index in sorted(spoilt)]
    content = random.choice(list(FORMATS.values()))(rows)
    return Invented(content, count, findings, {"columns": dict(columns), "codes": codes})
