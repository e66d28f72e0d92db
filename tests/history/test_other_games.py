"""Histories of tables with their own chart, printed cards, fees, multipliers and insurance."""

import csv
import io
from decimal import Decimal
from random import Random

import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.cards import DECK, write_cards
from baccarat.history import audit, read, read_roads
from baccarat.odds import analyse
from tests.history.histories import as_csv, audited, file_of, found, notes
from tests.variants import (
    MULTIPLIED_BETS,
    plain_hands,
    plain_multiplied_nets,
    plain_total,
    random_chart,
    random_printed,
    random_variant,
)

GOLD, SEVEN_UP, MULTIPLIER = map(load_table, ("gold", "7-up", "multiplier"))


def weighted(random, weights):
    return random.choices(*zip(*weights, strict=True))[0]


def plain_row(table, random, player, banker):
    """Return a row with a stake of 20 on one main bet, worked out without the product's rules."""
    lead = plain_total(player) - plain_total(banker)
    winner = "player" if lead > 0 else "banker" if lead else "tie"
    row = {"Player hand": write_cards(player), "Banker hand": write_cards(banker), "Winner": winner}
    side = random.choice(["player", "banker"])
    if rule := table.multipliers:
        cards = random.sample(DECK, weighted(random, rule.cards))
        drawn = {card: weighted(random, rule.values) for card in cards}
        row["Multipliers"] = " ".join(f"{card}={value}" for card, value in drawn.items()) or "-"
        side = random.choice(list(MULTIPLIED_BETS))
        net = 20 * plain_multiplied_nets(player, banker, drawn)[side]
    else:
        net = 0 if winner == "tie" else -20 if winner != side else 20 - (side == "banker")
    return row | {"Bet": side, "Stake": 20, "Net": int(net)}


def plain_rows(table, seed=0, shoes=1, coups=65):
    random, rows = Random(seed), []
    for shoe in range(1, shoes + 1):
        cards = iter(random.sample(DECK * table.decks, 52 * table.decks))
        for coup in range(1, coups + 1):
            row = plain_row(table, random, *plain_hands(table, cards))
            rows.append({"Shoe": shoe, "Coup": coup} | row)
    return rows


def without(rows, *names):
    return [{name: cell for name, cell in row.items() if name not in names} for row in rows]


def cards_only(rows):
    return without(rows, "Bet", "Stake", "Net", "Multipliers")


def rewritten(rows, table, *, in_shoe_order, omit_printed):
    """Return the rows with their cards written in another way."""
    for row in rows:
        hands = [row["Player hand"].split(), row["Banker hand"].split()]
        for position, card in enumerate(table.printed if omit_printed else ()):
            if card:
                hands[position % 2][position // 2] = ""
        player, banker = hands
        order = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        cells = (
            {"Cards": order}
            if in_shoe_order
            else dict(zip(("Player hand", "Banker hand"), hands, strict=True))
        )
        cards = {name: " ".join(filter(None, cell)) for name, cell in cells.items()}
        yield without([row], "Player hand", "Banker hand")[0] | cards


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_an_honest_history_of_any_variant_is_clean_however_it_writes_its_cards(seed):
    table = random_variant(Random(seed))
    rows = plain_rows(table, seed)
    for in_shoe_order, omit_printed in (False, False), (True, False), (seed % 2, True):
        text = as_csv(
            rewritten(rows, table, in_shoe_order=in_shoe_order, omit_printed=omit_printed)
        )
        result = audited(text, table=table)
        assert (result.verdict, result.statistics.verdict) == ("clean", "consistent")
        assert {result.checked[kind] for kind in ("draw", "winner", "payout", "shoe")} == {65}
        assert ("leaves out" in notes(result)) == (omit_printed and any(table.printed))
        coups = [(c.player_cards, c.banker_cards, c.net) for c in read(file_of(text), table=table)]
        assert coups == [(row["Player hand"], row["Banker hand"], row["Net"]) for row in rows]
        beads = read_roads(file_of(text), table=table).to_rows()[: len(rows)]
        assert [bead["winner"] for bead in beads] == [row["Winner"] for row in rows]


@pytest.mark.parametrize("seed", range(5))
def test_exactly_the_planted_faults_are_found_in_any_variant(seed):
    table = random_variant(random := Random(seed))
    rows = plain_rows(table, seed)
    drew = [at for at, row in enumerate(rows) if len(row["Banker hand"].split()) == 3]
    stood = random.choice(drew)
    overpaid, misprinted = random.sample([at for at in range(len(rows)) if at != stood], 2)
    rows[stood] |= {"Banker hand": rows[stood]["Banker hand"][:-3], "Winner": ""}
    rows[overpaid]["Net"] += 1
    planted = [(stood + 1, "draw"), (overpaid + 1, "payout")]
    for position, card in [place for place in enumerate(table.printed) if place[1]][:1]:
        name = ("Player hand", "Banker hand")[position % 2]
        hand = rows[misprinted][name].split()
        hand[position // 2] = card.rank + ("s" if card.suit != "s" else "h")
        rows[misprinted][name] = " ".join(hand)
        planted.append((misprinted + 1, "draw"))
    assert found(audited(rows, table=table)) == sorted(planted)


@pytest.mark.parametrize("in_shoe_order", [False, True])
@pytest.mark.parametrize(
    ("dealt_at", "audited_at"),
    [
        ("gold", "standard"),
        ("standard", "gold"),
        ("standard", "7-up"),
        ("gold", {"drawing": {"player": 3}}),
    ],
)
def test_the_table_whose_rules_explain_the_draws_is_named(dealt_at, audited_at, in_shoe_order):
    table = load_table(dealt_at)
    rows = cards_only(plain_rows(table, shoes=3))
    text = as_csv(rewritten(rows, table, in_shoe_order=in_shoe_order, omit_printed=False))
    result = audited(text, table=audited_at, columns={"cards": "Cards"} if in_shoe_order else {})
    assert result.faults
    assert f"from that table. Use --table {dealt_at}" in notes(result)


@pytest.mark.parametrize(
    "hands",
    [
        ("2h 2d 2c", "4h Kd 5s"),  # Banker draws on 4 against a 2, which is wrong only at Gold.
        ("2h 2d", "4h Kd"),  # Player stands on 4, which is wrong at any built-in table.
        ("9h", "4h Kd"),
    ],
)
def test_no_table_is_named_if_a_draw_would_be_wrong_there(hands):
    rows = without(cards_only(plain_rows(GOLD, shoes=3)), "Winner")
    rows.append({"Shoe": 4, "Coup": 1, "Player hand": hands[0], "Banker hand": hands[1]})
    assert "--table" not in notes(result := audited(rows))
    assert result.faults


def test_a_random_chart_is_not_taken_for_a_built_in_one():
    for seed in range(5):
        rows = cards_only(plain_rows(load_table({"drawing": random_chart(Random(seed))}), seed))
        assert "that table" not in notes(result := audited(rows))
        assert result.faults


def test_a_few_wrong_printed_cards_are_faults_and_suggest_no_other_table():
    rows = cards_only(plain_rows(SEVEN_UP))
    rows[3] |= {"Player hand": "9h Kd", "Banker hand": "2c 3c", "Winner": "player"}
    result = audited(rows, table=SEVEN_UP)
    assert (found(result), "--table" in notes(result)) == ([(4, "draw")], False)
    assert "first card is recorded as 9h, but 7 is printed" in result.findings[0].message


def test_the_table_whose_printed_card_explains_too_many_copies_is_named():
    rows = cards_only(plain_rows(SEVEN_UP))
    assert "Use --table 7-up" in notes(audited(rows))
    rows[0]["Player hand"] = "8h Kd"
    assert "7-up" not in notes(result := audited(rows))
    assert "shoe" in dict(found(result)).values()


def test_a_printed_card_is_not_counted_against_the_shoe_but_its_copies_are():
    table = load_table({"decks": 1, "printed": {"p1": "7h"}})
    text = "shoe,player_cards,banker_cards\n1,7h 2c,7h Kd\n1,7h 2d,7s Qd\n"
    assert audited(text, table=table).verdict == "clean"
    assert found(audited(text + "1,7h 2s,7h Jd\n", table=table)) == [(3, "shoe")]


@pytest.mark.parametrize("in_shoe_order", [False, True])
def test_a_short_log_without_the_printed_card_is_never_misjudged(in_shoe_order):
    outcomes = set()
    for seed in range(24):
        table = load_table({"printed": random_printed(Random(seed))}) if seed % 2 else SEVEN_UP
        rows = cards_only(plain_rows(table, seed, coups=1 + seed % 5))
        text = as_csv(rewritten(rows, table, in_shoe_order=in_shoe_order, omit_printed=True))
        try:
            outcomes.add(audited(text, table=table).verdict)
        except BaccaratError:
            outcomes.add("asked")
    assert outcomes == {"clean", "asked"}


@pytest.mark.parametrize(
    "text",
    [
        # The comma could also be one between cards in shoe order.
        (
            "x,y\n5,9 K\nA,A 6\nQ,K A A\n4 3,9 4 J\nJ,2 9 Q\n10,5 10 J\n7,9 10\nK,8 4 9\nK,5 A\n"
            "6,6 2\nQ,J K 2\n3 7,7 7 7\n"
        ),
        # With the hands swapped, the draws would be right but for the printed card.
        "blue,red,winner\n4h Kd,3s Ks 9h,Banker\n",
    ],
)
def test_an_honest_log_without_the_printed_card_has_no_faults_under_unknown_headings(text):
    try:
        verdict = audited(text, table=SEVEN_UP).verdict
    except BaccaratError:
        verdict = "asked"
    assert verdict in ("clean", "asked")


def test_the_statistics_expect_the_results_of_the_table():
    table = load_table({"printed": {"p1": "9h", "p2": "Kh"}})
    rows = without(plain_rows(table, shoes=4), "Bet", "Stake", "Net")
    assert audited(rows, table=table).statistics.verdict == "consistent"
    results, ranks, _independence = audited(rows).statistics.tests
    assert (results.unusual, ranks.unusual) == (True, True)


@pytest.mark.parametrize("table", [GOLD, SEVEN_UP, MULTIPLIER], ids=lambda table: table.name)
def test_the_theoretical_win_follows_the_exact_odds_of_the_table(table):
    rows = without(plain_rows(table, coups=10), "Bet", "Stake", "Net")
    (luck,) = audited(
        [row | {"bet_banker": 1000, "bet_tie": 100} for row in rows], table=table
    ).luck
    odds = analyse(["banker", "tie"], table=table).bets
    # The edge is a share of the stake and its fee together.
    exact = (
        -10
        * (1 + table.bets["tie"].fee)
        * (1000 * odds["banker"].house_edge + 100 * odds["tie"].house_edge)
    )
    assert (luck.coups, float(luck.theoretical)) == (10, pytest.approx(float(exact), abs=0.01))


def multiplied(net, multipliers="9s=3 Kc=2 2d=2 Ah=2 2h=2 3h=2 4h=2 5h=2", heading="net"):
    """Return a history in which 10 on Player wins with 9s Kc."""
    header = f"player_cards,banker_cards,multipliers,bet_player,{heading}\n"
    return header + f"9s Kc,2d 3c,{multipliers},10,{net}\n"


@pytest.mark.parametrize(
    ("net", "cause"),
    [(60, "fee is not taken"), (8, "multiplier is not applied"), (118, "does not match")],
)
def test_a_wrong_multiplied_payout_is_explained(net, cause):
    result = audited(multiplied(net), table=MULTIPLIER)
    assert cause in result.patterns[0].message
    assert result.findings[0].message.endswith(
        "should be 58.00. 10.00 on Player (multiplied) wins 60.00, at 6 to 1. "
        "That includes a multiplier of 6. The fee is 2.00."
    )


@pytest.mark.parametrize(("role", "won", "lost"), [("returned", 70, 0), ("won", 60, 0)])
def test_the_fee_is_not_taken_off_what_is_paid_back(role, won, lost):
    text = multiplied(won, heading="paid") + f"2s 3s,9d Kd,,10,{lost}\n"
    assert audited(text, table=MULTIPLIER, columns={role: "paid"}).verdict == "clean"


@pytest.mark.parametrize(
    ("multipliers", "net", "kind"),
    [
        ("9s=4 Kc=2 2d=2 Ah=2 2h=2 3h=2 4h=2 5h=2", 78, "multiplier"),
        ("9s=3", 28, "multiplier"),
        ("-", 8, "multiplier"),
        ("9s=3 9s=2", 58, "unreadable"),
        ("9=3", 28, "unreadable"),
    ],
)
def test_multipliers_that_the_table_cannot_draw_are_a_fault(multipliers, net, kind):
    assert found(audited(multiplied(net, multipliers), table=MULTIPLIER)) == [(1, kind)]


@pytest.mark.parametrize("written", ['"9s x3, Kc x2"', "9♠×3 K♣×2", "\"{'9s': 3, 'Kc': 2}\""])
def test_multipliers_are_read_in_other_spellings(written):
    assert next(read(file_of(multiplied(58, written)))).multipliers == "9s=3 Kc=2"


def test_further_rows_of_a_coup_share_its_multipliers():
    table = load_table({"multipliers": {"cards": {1: 1}, "values": {3: 1}}, **MULTIPLIED_BETS})
    text = "coup,player_cards,banker_cards,multipliers,bet,stake,net\n"
    text += "1,9s Kc,2d 3c,9s=3,tie,10,-12\n1,9s Kc,2d 3c,{},player,10,28\n"
    assert audited(text.format(""), table=table).verdict == "clean"
    assert found(audited(text.format("Kc=3"), table=table)) == [(1, "multiplier")]


def test_the_verdict_is_not_clean_if_a_win_or_a_multiplier_could_not_be_checked():
    rows = plain_rows(MULTIPLIER, shoes=3)
    no_suits = [
        row | {"Player hand": " ".join(card[0] for card in row["Player hand"].split())}
        for row in rows
    ]
    for content, options, reason in (
        (without(rows, "Multipliers"), {}, "no column has them"),
        ([row | {"Multipliers": 2} for row in rows], {}, "no column has them"),
        (rows, {"columns": {"ignore": "Multipliers"}}, "set to be ignored"),
        (no_suits, {}, "multipliers and its suits"),
        (without(rows, "Player hand", "Banker hand"), {}, "multipliers and its suits"),
        (without(rows, "Bet", "Stake", "Net"), {"table": "standard"}, "“Standard” has none"),
    ):
        result = audited(content, **{"table": MULTIPLIER} | options)
        assert (result.verdict, reason in notes(result)) == ("partial", True), reason
        # The losses alone can be settled, and must not be taken for bad luck.
        assert result.statistics.verdict == "consistent"


def test_multipliers_in_an_unknown_notation_are_not_passed_over():
    text = multiplied(10, "3 on 9s").replace("multipliers", "Lightning multipliers")
    result = audited(text)
    assert (result.verdict, "may hold multipliers" in notes(result)) == ("partial", True)


@pytest.mark.parametrize("cell", ["1.95", "x2"])
def test_a_column_of_odds_is_not_taken_for_multipliers(cell):
    rows = [row | {"Multiplier": cell} for row in plain_rows(load_table())]
    assert audited(rows).verdict == "clean"


@pytest.mark.parametrize("table", ["gold", "7-up", "multiplier"])
def test_a_played_history_is_clean_and_survives_conversion(cli, tmp_path, table):
    path = tmp_path / "log.csv"
    cli(f"play --seed 1 --table {table} --history", path, stdin="b 10 t 5\n" * 30)
    assert (audit(path, table=table).verdict, audit(path, table=table).checked["payout"]) == (
        "clean",
        30,
    )
    original = list(csv.DictReader(io.StringIO(path.read_text())))
    for options in ("", f"--table {table}"):
        run = cli(f"convert {options}", path)
        filled = [{name: cell for name, cell in row.items() if cell} for row in original]
        assert list(csv.DictReader(io.StringIO(run.out))) == filled
        assert "carried over" not in run.err.replace("columns are not carried over", "")


INSURED = "player_cards,banker_cards,bet_player-insurance,net\n"


def test_insurance_is_settled_where_it_is_offered_and_is_a_fault_elsewhere():
    text = INSURED + "2h 2d 5c,3h 3d,10,30\n2h 2d Kc,3h 3d,10,-10\n"
    assert (audited(text).verdict, audited(text).checked["payout"]) == ("clean", 2)
    assert (audited(text).luck, "after four cards" in notes(audited(text))) == ((), True)
    result = audited(text + "2h 2d 5c,3h 3d,10,20\n9h Kd,3h 3d,10,-10\n9h Qd,3h 3d,,\n")
    assert found(result) == [(3, "payout"), (4, "payout")]
    assert "not offered when Player has 9 and Banker 6" in result.findings[1].message


def test_insurance_without_cards_is_not_called_clean():
    result = audited("player_total,banker_total,winner,bet_player-insurance,net\n4,6,B,10,-10\n")
    assert (result.verdict, result.checked["payout"]) == ("partial", 0)


def test_a_streak_is_left_unchecked_and_never_makes_a_later_row_look_wrong():
    bet, rows = "banker-streak", "2h 3d,9h Kd,10,\n2h 3d,9h Qd,,100\n"
    result = audited(f"player_cards,banker_cards,bet_{bet},net_{bet}\n{rows}")
    assert (result.verdict, "several coups" in notes(result)) == ("partial", True)
    text = f"player_cards,banker_cards,bet_{bet},net\n{rows}"
    with pytest.raises(BaccaratError, match=r"several coups.*--column ignore=net"):
        audited(text)
    assert audited(text, columns={"ignore": "net"}).verdict == "partial"
    assert next(read(file_of(text))).stakes == {bet: Decimal(10)}


def test_a_progressive_bet_is_left_unchecked():
    bet = {"name": "jackpot", "lines": [{"when": {"winner": "tie"}, "meter": 1}]}
    result = audited("player_cards,banker_cards,bet_jackpot,net\n9h Kd,9s Qd,1,5000\n", bets=[bet])
    assert (result.verdict, "progressive meter" in notes(result)) == ("partial", True)
