"""The same honest coups, as many people and programs would save them."""

import json
from decimal import Decimal

import pytest

from baccarat.game.output.data import coup_data, settlement_data
from baccarat.history import read_roads
from tests.history.histories import as_csv, as_workbook, audited, file_of, found, played

COUPS = played(120)  # A shoe and a half.
SIGNS = dict(zip("shdc", "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip("shdc", ["Spades", "Hearts", "Diamonds", "Clubs"], strict=True))
RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
CHINESE = {"player": "闲", "banker": "庄", "tie": "和"}
FINNISH = {"player": "Pelaaja", "banker": "Pankki", "tie": "Tasapeli"}


def rank(card):
    return card.rank.replace("T", "10")


def number(card):
    return "A23456789TJQK".index(card.rank) + 1


def letter(settled):
    return settled.coup.winner[0].upper()


def hands(settled, write, names=("player", "banker")):
    coup = settled.coup
    return dict(zip(names, (write(coup.player.cards), write(coup.banker.cards)), strict=True))


def ranks(cards):
    return " ".join(map(rank, cards))


def singles(settled, write, names, none=""):
    return {
        name.format(place + 1): write(hand.cards[place]) if place < len(hand.cards) else none
        for name, hand in zip(names, (settled.coup.player, settled.coup.banker), strict=True)
        for place in range(3)
    }


def totals(settled, player, banker):
    return {player: settled.coup.player.total, banker: settled.coup.banker.total}


def table(row, **dialect):
    return as_csv([row(settled) for settled in COUPS], **dialect)


def objects(row):
    return [row(settled) for settled in COUPS]


def lines(row):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in objects(row))


def by_shoe(row):
    return [[row(s) for s in COUPS if s.shoe == shoe] for shoe in (1, 2)]


def plain(s):
    return {"shoe": s.shoe, "round": s.number, **hands(s, ranks), "winner": s.coup.winner}


SPELLINGS = {
    "run together": lambda cards: "".join(map(str, cards)),
    "ranks run together": lambda cards: "".join(map(rank, cards)),
    "python list": lambda cards: str([rank(card) for card in cards]),
    "python tuples": lambda cards: str([(rank(c), SUIT_NAMES[c.suit]) for c in cards]),
    "emoji": lambda cards: " ".join(rank(c) + SIGNS[c.suit] + "\ufe0f" for c in cards),
    "suit first": lambda cards: "|".join(c.suit.upper() + rank(c) for c in cards),
    "signs first, run together": lambda cards: "".join(SIGNS[c.suit] + rank(c) for c in cards),
    "words": lambda cards: ", ".join(
        f"{RANK_NAMES.get(c.rank, c.rank)} of {SUIT_NAMES[c.suit]}" for c in cards
    ),
    "with the total": lambda cards: f"{ranks(cards)} ({sum(c.value for c in cards) % 10})",
    "one to thirteen": lambda cards: "-".join(str(number(card)) for card in cards),
    "values": lambda cards: "+".join(str(card.value) for card in cards),
    "every ten as 10": lambda cards: " ".join(str(card.value or 10) for card in cards),
    "chinese suits": lambda cards: "、".join(
        dict(zip("shdc", ["黑桃", "红桃", "方块", "梅花"], strict=True))[c.suit] + rank(c)
        for c in cards
    ),
}

WITH_CARDS = {
    **{
        name: table(lambda s, write=write: plain(s) | hands(s, write))
        for name, write in SPELLINGS.items()
    },
    "camel case": table(
        lambda s: (
            {"shoeId": f"S-{s.shoe}", "gameNo": s.number}
            | hands(s, ranks, ["playerCards", "bankerCards"])
            | totals(s, "playerScore", "bankerScore")
            | {"gameResult": s.coup.winner.title() + ("" if letter(s) == "T" else "Win")}
        )
    ),
    "capitals run together": table(
        lambda s: (
            {"SHOENO": s.shoe, "HANDNO": s.number}
            | hands(s, ranks, ["PLAYERHAND", "BANKERHAND"])
            | {"WINNER": s.coup.winner.upper() + " WINS", "PLAYERNAME": "guest"}
        )
    ),
    "a column a card": table(
        lambda s: (
            {"Shoe": s.shoe, "Hand": s.number}
            | singles(s, rank, ["P{}", "B{}"])
            | {"Result": letter(s)}
        )
    ),
    "a column a card, from pandas": table(
        lambda s: (
            {"": s.number, "shoe": s.shoe}
            | singles(s, lambda c: float(number(c)), ["player_card_{}", "banker_card_{}"], "NaN")
        )
    ),
    "zero for no card": table(
        lambda s: {"shoe": s.shoe} | singles(s, number, ["p_card{}", "b_card{}"], 0)
    ),
    "zero for tens and for no card": table(
        lambda s: {"shoe": s.shoe} | singles(s, lambda c: c.value, ["p{}", "b{}"], 0)
    ),
    "third cards apart": table(
        lambda s: (
            {"shoe": s.shoe}
            | hands(s, lambda cards: ranks(cards[:2]), ["Player hand", "Banker hand"])
            | hands(
                s, lambda cards: ranks(cards[2:]) or "-", ["Player 3rd card", "Banker 3rd card"]
            )
        )
    ),
    "shoe order, a column a card": table(
        lambda s: (
            {"shoe": s.shoe} | {f"Card {n + 1}": ranks(s.coup.cards[n : n + 1]) for n in range(6)}
        )
    ),
    "shoe order, always six": table(
        lambda s: {"hand": s.number, "cards": ranks((s.coup.cards * 2)[:6]), "winner": letter(s)}
    ),
    "shoe order, no header": "".join(
        ("New shoe\n" if s.number == 1 else "") + ranks(s.coup.cards) + "\n" for s in COUPS
    ),
    "simplified chinese": table(
        lambda s: (
            {"靴号": s.shoe, "局号": s.number}
            | hands(s, ranks, ["闲家牌", "庄家牌"])
            | totals(s, "闲点数", "庄点数")
            | {"结果": CHINESE[s.coup.winner] + "赢"}
        )
    ).encode("gb18030"),
    "traditional chinese": table(
        lambda s: (
            {"靴": s.shoe, "局數": s.number}
            | singles(s, rank, ["閒家第{}張", "莊家第{}張"])
            | {"結果": CHINESE[s.coup.winner].translate(str.maketrans("闲庄", "閒莊"))}
        )
    ).encode("big5"),
    "finnish": table(
        lambda s: (
            {"Kenkä": s.shoe, "Käsi": s.number}
            | hands(s, ranks, ["Pelaajan käsi", "Pankin käsi"])
            | totals(s, "Pelaajan pisteet", "Pankin käden arvo")
            | {"Tulos": FINNISH[s.coup.winner]}
        ),
        delimiter=";",
    ).encode("cp1252"),
    "markdown": "| Shoe | Player | Banker |\n|---|---|---|\n"
    + "".join("| {} | {player} | {banker} |\n".format(s.shoe, **hands(s, ranks)) for s in COUPS),
    "aligned": "Shoe  Player cards  Banker cards\n"
    + "".join("{:<6}{player:<14}{banker}\n".format(s.shoe, **hands(s, ranks)) for s in COUPS),
    "newest first": as_csv([{"no": s.number, **hands(s, ranks)} for s in reversed(COUPS)]),
    "shoe named once": table(lambda s: plain(s) | {"shoe": s.shoe if s.number == 1 else ""}),
    "shoe flag": table(lambda s: {"new_shoe": s.number == 1, **hands(s, ranks)}),
    "files joined": "".join(as_csv(rows) for rows in by_shoe(lambda s: plain(s) | {"shoe": 1})),
    "a row of sums": table(lambda s: plain(s) | totals(s, "P total", "B total"))
    + "Total,,,,,612,598\n",
    "workbook": as_workbook(Notes=[["Kept by hand"]], Log=objects(plain)),
    "a sheet a shoe": as_workbook(
        **dict(zip("AB", by_shoe(lambda s: hands(s, ranks)), strict=True))
    ),
    "merged header": as_workbook(
        Log=[
            ["Evening session"],
            ["Shoe", "Player", None, None, "Banker", None, None],
            [None, *["Card 1", "Card 2", "Card 3"] * 2],
            *([s.shoe, *singles(s, number, ["p{}", "b{}"], None).values()] for s in COUPS),
        ]
    ),
    "json in a wrapper": json.dumps({"version": 2, "data": {"rounds": objects(plain)}}, indent=2),
    "json by shoe": json.dumps(
        {"shoes": [{"burn": 3, "hands": h} for h in by_shoe(lambda s: hands(s, ranks))]}
    ),
    "json lines by shoe": "".join(
        json.dumps({"hands": h}) + "\n" for h in by_shoe(lambda s: hands(s, ranks))
    ),
    "json rows": json.dumps([list(plain(COUPS[0])), *objects(lambda s: [*plain(s).values()])]),
    "json with NaN": json.dumps(objects(lambda s: plain(s) | {"net": float("nan")})),
    "json by id": json.dumps({f"g{n}": row for n, row in enumerate(objects(plain))}),
    "json columns": json.dumps({k: [row[k] for row in objects(plain)] for k in plain(COUPS[0])}),
    "json data frame": json.dumps(
        {"columns": list(plain(COUPS[0])), "data": objects(lambda s: [*plain(s).values()])}
    ),
    "json, one a line": "[" + lines(plain).strip().replace("\n", ",\n") + "]",
    "json objects back to back": "\n".join(json.dumps(o, indent=1) for o in objects(plain)),
    "nested card objects": lines(
        lambda s: (
            {"shoe": {"id": s.shoe}, "result": {"winner": s.coup.winner}}
            | hands(
                s,
                lambda cards: {
                    "cards": [{"suit": SUIT_NAMES[c.suit], "rank": rank(c)} for c in cards],
                    "score": sum(card.value for card in cards) % 10,
                },
            )
        )
    ),
    "arrays with null": lines(
        lambda s: {"shoe": s.shoe} | hands(s, lambda cards: [*map(number, cards), None][:3])
    ),
    "the product's own json": lines(
        lambda s: (
            {"shoe": s.shoe, "bets": list(map(settlement_data, s.settlements))} | coup_data(s.coup)
        )
    ),
}

WITHOUT_CARDS = {
    "totals": table(lambda s: {"Shoe": s.shoe} | totals(s, "Player", "Banker")),
    "ticks": table(
        lambda s: (
            {"Shoe": s.shoe}
            | {side: "x" * (s.coup.winner == side.lower()) for side in ("Player", "Banker", "Tie")}
        )
    ),
    "flags": table(
        lambda s: (
            {"shoe": s.shoe}
            | {f"{side}_win": int(s.coup.winner == side) for side in ("player", "banker")}
        )
    ),
    "a row a shoe": as_csv(
        [["shoe", "results"], *((n, "".join(r)) for n, r in enumerate(by_shoe(letter), 1))]
    ),
    "labelled lines": "".join(
        f"Shoe {n}: {''.join(r)}\n" for n, r in enumerate(by_shoe(letter), 1)
    ),
    "numbered words": "My notes, 3 May\n\n"
    + "".join(
        ("-- new shoe --\n" if s.number == 1 else "") + f"{s.number}. {s.coup.winner.title()}\n"
        for s in COUPS
    ),
    "chinese list": "\n洗牌\n".join(map("".join, by_shoe(lambda s: CHINESE[s.coup.winner]))),
    "spaces": "round winner\n" + "".join(f"{s.number} {letter(s)}\n" for s in COUPS),
    "json lists": json.dumps([{"shoe": n, "results": r} for n, r in enumerate(by_shoe(letter), 1)]),
}


def last_shoe(content):
    return [bead.winner for bead in read_roads(file_of(content)).bead_plate]


LAST_SHOE = [s.coup.winner for s in COUPS if s.shoe == 2]


@pytest.mark.parametrize("name", WITH_CARDS)
def test_honest_cards_audit_clean_in_any_shape(name):
    result = audited(WITH_CARDS[name])
    assert (result.coups, result.shoes, result.findings) == (len(COUPS), 2, ())
    assert result.checked["draw"] == len(COUPS)
    assert last_shoe(WITH_CARDS[name]) == LAST_SHOE


@pytest.mark.parametrize("name", WITHOUT_CARDS)
def test_results_are_read_in_any_shape_and_never_called_clean(name):
    result = audited(WITHOUT_CARDS[name])
    assert (result.coups, result.shoes, result.verdict) == (len(COUPS), 2, "unchecked")
    assert last_shoe(WITHOUT_CARDS[name]) == LAST_SHOE


def staked(s):
    """The coup's first bet: its name, stake and net."""
    return next(((x.name, x.stake, x.net) for x in s.settlements), ("", None, None))


def euros(amount):
    return "" if amount is None else f"{amount:,} €".replace(",", "\xa0").replace(".", ",")


def dollars(amount):
    return "" if amount is None else f"(${-amount:,})" if amount < 0 else f"${amount:,}"


def one_bet(names, write=lambda amount: amount, paid=lambda stake, net: net):
    def row(s):
        name, stake, net = staked(s)
        cells = name.title(), write(stake), write(stake and paid(stake, net))
        return plain(s) | dict(zip(names, cells, strict=True))

    return row


def as_float(amount):
    return amount and float(amount) * 3 / 3 + 1e-12


MONEY = {
    "bet and amount": (one_bet(["bet_on", "bet_amount", "profit"]), "net"),
    "side and bet": (one_bet(["Side", "Bet ($)", "Win/Loss"], dollars), "net"),
    "finnish": (one_bet(["Kohde", "Panos", "Voitto"], euros), "net"),
    "chinese": (one_bet(["下注", "下注金额", "输赢"]), "net"),
    "floats": (one_bet(["bet", "stake", "P&L"], as_float), "net"),
    "returned": (one_bet(["bet", "wager", "payout"], paid=Decimal.__add__), "returned"),
    "winnings": (one_bet(["bet", "wager", "payout"], paid=lambda _s, net: max(net, 0)), "won"),
}


@pytest.mark.parametrize("name", MONEY)
def test_money_in_any_shape_is_checked(name):
    row, role = MONEY[name]
    rows = objects(row)
    result = audited(rows)
    assert (result.findings, result.columns[-1].role) == ((), role)
    assert result.checked["payout"] == sum(bool(s.settlements) for s in COUPS)
    rows[40][result.columns[-1].name] = "77"
    assert found(audited(rows)) == [(41, "payout")]


def test_tables_that_take_turns_keep_their_own_shoes():
    rows = [{"table": t, **plain(s)} for s in COUPS for t in ("A", "B")]
    result = audited(rows)
    assert (result.shoes, result.findings) == (4, ())
