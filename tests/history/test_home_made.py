"""The ways that people lay out a sheet of their own, found without being told."""

import shlex

import pytest

from baccarat import Coup
from baccarat.history import Ambiguity
from tests.history.histories import as_csv, audited, found, played
from tests.history.test_shapes import ranks

COUPS = [settled.coup for settled in played()[:40]]
SIDES = ("player", "banker", "tie")


def hands(coup):
    return {"Player": ranks(coup.player.cards), "Banker": ranks(coup.banker.cards)}


def result_of(coup, words, wrong=False):
    place = SIDES.index(coup.winner)
    return words[(place == 0) if wrong else place]


@pytest.mark.parametrize("faults", range(21))
def test_wrong_winners_in_codes_are_all_found_or_asked_about(faults):
    rows = [
        {"id": n + 1, **hands(coup), "res": result_of(coup, "012", n < faults)}
        for n, coup in enumerate(COUPS[:20])
    ]
    try:
        result = audited(rows)
    except Ambiguity:
        assert faults > 2
    else:
        assert found(result) == [(n + 1, "winner") for n in range(faults)]


@pytest.mark.parametrize("no_card", ["", "-", "stand", "ei nosta", "没有"])
def test_a_third_card_may_have_a_column_of_its_own(no_card):
    def columns(side, cards):
        third = ranks(cards[2:]) or no_card
        return {f"{side} initial cards": ranks(cards[:2]), f"{side} third card": third}

    rows = [columns("Player", c.player.cards) | columns("Banker", c.banker.cards) for c in COUPS]
    assert (audited(rows).verdict, audited(rows).checked["draw"]) == ("clean", len(COUPS))
    stood = next(n for n, coup in enumerate(COUPS) if len(coup.cards) == 4)
    rows[stood]["Banker third card"] = "K"
    assert found(audited(rows)) == [(stood + 1, "draw")]


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("Player result", ("Win", "Loss", "Tie")),
        ("Banker result", ("Loss", "Win", "Push")),
        ("W/L", "WLT"),
        ("How it went", "+-="),
        ("Taken by", "abc"),
    ],
)
def test_results_may_be_seen_from_one_side(heading, words):
    rows = [hands(coup) | {heading: result_of(coup, words, n == 7)} for n, coup in enumerate(COUPS)]
    assert found(audited(rows)) == [(8, "winner")]


def test_every_offered_code_can_be_typed(cli):
    text = as_csv({"n": n, "winner": result_of(coup, "+-=")} for n, coup in enumerate(COUPS))
    offer = next(line for line in cli("audit", stdin=text).err.splitlines() if "--codes" in line)
    assert cli("audit --json", *shlex.split(offer), stdin=text).json["coups"] == len(COUPS)


def test_a_call_gives_the_winner_and_both_totals():
    def call(coup):
        low, high = sorted((coup.player.total, coup.banker.total))
        return "Tie" if low == high else f"{coup.winner.title()} wins {high} over {low}"

    rows = [hands(coup) | {"Dealer said": call(coup)} for coup in COUPS]
    assert audited(rows).verdict == "clean"
    rows[0]["Dealer said"] = rows[0]["Dealer said"].replace("over 2", "over 1")
    rows[1]["Dealer said"] = rows[1]["Dealer said"].replace("Player", "Banker")
    assert found(audited(rows)) == [(1, "total"), (2, "winner")]


def test_pairs_may_be_named_in_one_column():
    def pairs(coup):
        player, banker = (h.cards[0].rank == h.cards[1].rank for h in (coup.player, coup.banker))
        return ["", "Player", "Banker", "both"][player + 2 * banker]

    rows = [hands(coup) | {"Pair": pairs(coup)} for coup in COUPS]
    assert audited(rows).verdict == "clean"
    unpaired = next(n for n, row in enumerate(rows) if not row["Pair"])
    rows[unpaired]["Pair"] = "Banker"
    assert [record for record, _kind in found(audited(rows))] == [unpaired + 1]


def test_a_balance_is_not_taken_for_the_number_of_a_hand():
    rows, balance = [], 1000
    for coup in COUPS:
        balance += {"player": 20, "banker": -20, "tie": 0}[coup.winner]
        rows.append(hands(coup) | {"Bet": "Player", "Stake": 20, "In hand": balance})
    try:
        result = audited(rows)
    except Ambiguity as question:
        result = audited(rows, mapping=question.answers[0])
    assert (result.faults, result.checked["payout"]) == (0, len(COUPS) - 1)


def test_a_shopping_list_is_told_what_a_history_looks_like():
    text = "item,qty,price\nmilk,2,1.20\neggs,12,3.10\nbread,1,2.50\nbutter,1,4\napples,6,2.2\n"
    with pytest.raises(Ambiguity, match="player_cards,banker_cards,winner"):
        audited(text)


def test_an_offer_that_leaves_a_column_out_says_that_it_is_not_checked():
    rows = [hands(coup) | {"res": result_of(coup, "012", n % 2)} for n, coup in enumerate(COUPS)]
    with pytest.raises(Ambiguity, match="“res”: not used, and so not checked"):
        audited(rows)


@pytest.mark.parametrize("heading", ["{}", "{} card"])
def test_a_hands_columns_may_share_one_heading(heading):
    header = [heading.format(side) for side in ("Player", "Banker") for _card in range(3)]
    rows = [
        [ranks(hand.cards[n : n + 1]) for hand in (coup.player, coup.banker) for n in range(3)]
        for coup in COUPS
    ]
    assert audited([header, *rows]).verdict == "clean"


def test_an_unknown_bet_is_not_taken_for_a_side_on_the_word_of_one_coup():
    result = audited("winner,bet,stake,net\nP,player,5,5\nB,moon,5,-5\n")
    assert (result.verdict, result.mapping.get("codes")) == ("partial", None)


def test_letters_that_could_each_mean_yes_may_be_results():
    decided = [coup for coup in COUPS if coup.winner != "tie"]
    rows = [hands(c) | {"Vinnare": result_of(c, "xyz", n == 7)} for n, c in enumerate(decided)]
    assert found(audited(rows)) == [(8, "winner")]


def test_a_row_of_known_words_is_not_taken_for_the_header():
    def row(coup):
        cards = {
            f"{name} {n + 1}": ranks(hand.cards[n : n + 1]) or "no"
            for name, hand in (("PLR", coup.player), ("BNK", coup.banker))
            for n in range(3)
        }
        return cards | {"W/L": result_of(coup, ("Win", "Loss", "Tie"))}

    courts = Coup("K Q 8 J")
    result = audited([row(coup) for coup in (*COUPS[:9], courts, *COUPS[9:])])
    assert (result.coups, result.verdict) == (len(COUPS) + 1, "clean")


def test_commas_between_cards_do_not_outweigh_a_header_of_unknown_words():
    def cells(hand):
        return [
            ", ".join(str(card).upper() for card in hand.cards[:2]),
            ranks(hand.cards[2:]) or "x",
        ]

    coups = [*COUPS[:9], Coup("5c Ad 3d 7s"), *COUPS[9:]]
    rows = [[*cells(coup.player), *cells(coup.banker), "10:30"] for coup in coups]
    text = as_csv([["uno", "dos", "tres", "cuatro", "hora"], *rows], delimiter=";")
    assert audited(text).checked["draw"] == len(coups)


def test_a_given_stake_with_no_payouts_is_read():
    rows = [
        hands(coup) | {"winner": coup.winner, "uno": SIDES[n % 2], "dos": 20}
        for n, coup in enumerate(COUPS)
    ]
    assert audited(rows, columns={"stake": "dos", "winner": "winner"}).coups == len(COUPS)
