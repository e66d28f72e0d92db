"""Stored tables with their own chart, a printed card, a fee or multipliers."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.cards import parse_card, parse_cards
from baccarat.history import audit
from baccarat.web import verify
from baccarat.web.service import stateless, table
from tests.game.fairness.test_verification import documented_order
from tests.promises.kept import VERSION_3
from tests.variants import plain_hands, plain_multiplied_nets, random_variant
from tests.web.devices import outcomes
from tests.web.test_import_refusals import put, refusal


@pytest.mark.parametrize("seed", range(8))
def test_a_random_variant_is_played_stored_verified_and_moved(laptop, phone, seed):
    rules = random_variant(Random(seed), decks=1, burn=0, cut_card=30)
    token, coups = laptop.open_own(rules), []
    while not coups or coups[-1]["shoe"] == 1:
        coups.append(laptop.deal(token, player="100", banker="100", tie="100"))
    record = table.download_record(laptop.app_state, token, 1)
    assert (record["version"], verify(record).verified) == (2, True)

    order = list(parse_cards(documented_order(1, record["secret"], "seed")))
    shoe = iter(order)
    for coup in coups[:-1]:
        hands = plain_hands(rules, shoe)
        assert [parse_cards(coup[side]["cards"]) for side in ("player", "banker")] == [
            tuple(hand) for hand in hands
        ]
        if rules.multipliers:
            drawn = {parse_card(card): value for card, value in coup["multipliers"].items()}
            nets = plain_multiplied_nets(*hands, drawn)
            assert Decimal(coup["net"]) == 100 * sum(nets.values())
    left = Counter(card.value for card in shoe)
    assert table.get_shoe(laptop.app_state, token, 1)["cards_left"] == left.total()
    odds = table.get_shoe_odds(laptop.app_state, token, 1)
    assert odds["counts"] == [left[value] for value in range(10)]

    assert outcomes(phone.take(laptop.export())) == ["added"]
    for device in laptop, phone:
        device.restart()
        assert [table.get_coup(device.app_state, token, c["serial"]) for c in coups] == coups
    # The second shoe came without its secret, so the phone rebuilds it from its cards.
    here, there = (table.get_shoe(device.app_state, token, 2) for device in (laptop, phone))
    assert here["cards_left"] == there["cards_left"]
    laptop.end_shoe(token)
    phone.take(laptop.export())
    assert verify(table.download_record(phone.app_state, token, 2)).verified


def test_a_printed_card_without_a_suit_survives_a_restart_and_an_import(laptop, phone):
    token = laptop.open("7-up")
    assert laptop.deal(token, player="10")["cards"][0] == "7"
    phone.take(laptop.export())
    phone.restart()
    assert phone.coups(token) == laptop.coups(token)


@pytest.mark.parametrize("name", ["gold", "7-up", "multiplier"])
def test_a_downloaded_history_audits_clean(laptop, name):
    token = laptop.open(name, "100000")
    for _coup in range(12):
        laptop.deal(token, player="10", banker="7.77", tie="1")
    history = "".join(table.download_history(laptop.app_state, token))
    checked = audit(BytesIO(history.encode()), table=name)
    assert (checked.coups, checked.verdict) == (12, "clean")


def test_the_record_of_an_ordinary_table_is_as_it_was(laptop):
    laptop.deal(token := laptop.open("ez"))
    laptop.end_shoe(token)
    record = table.download_record(laptop.app_state, token, 1)
    assert (record["version"], list(record["coups"][0])) == (1, ["cards", "bets"])


def test_no_response_holds_multipliers_before_their_coup_is_dealt(laptop):
    token, state = laptop.open("multiplier"), laptop.app_state
    responses = [table.give_seed(state, token, 1, "seed"), laptop.deal(token, player="5")]
    for ask in table.get_table, table.list_coups:
        responses.append(ask(state, token))
    for ask in table.get_shoe, table.get_shoe_odds, table.get_coup:
        responses.append(ask(state, token, 1))
    responses += [*table.download_history(state, token), json.loads(laptop.export())]
    for early in (
        lambda: table.get_coup(state, token, 2),
        lambda: table.download_record(state, token, 1),
        lambda: laptop.deal(token, player="99999"),
    ):
        with pytest.raises(BaccaratError) as refused:
            early()
        responses.append(str(refused.value))
    text = json.dumps(responses)
    drawn = laptop.deal(token)["multipliers"]
    assert json.dumps(drawn) not in text
    assert " ".join(f"{card}={value}" for card, value in drawn.items()) not in text
    laptop.end_shoe(token)
    assert table.get_shoe(state, token, 1)["secret"] not in text


def another_value(text):
    return text[:-1] + ("3" if text.endswith("2") else "2")


@pytest.fixture
def document(laptop):
    """An export with one coup from a shoe that has ended, and one from a shoe in play."""
    token = laptop.open("multiplier")
    for _shoe in range(2):
        laptop.end_shoe(token)
        laptop.deal(token)
    return json.loads(laptop.export())


def test_an_import_refuses_edited_multipliers(document, phone):
    impossible = [None, "-", "lots", lambda text: text[:-1] + "9", lambda text: text[5:]]
    for coup, edit in [(0, another_value), *((n, edit) for n in (0, 1) for edit in impossible)]:
        put(edited := json.loads(json.dumps(document)), f"tables 0 coups {coup} 6", edit)
        assert f"Coup {coup + 1}" in refusal(phone, edited)


def test_multipliers_edited_in_a_shoe_in_play_are_found_once_its_secret_comes(
    document, laptop, phone
):
    put(document, "tables 0 coups 1 6", another_value)
    phone.take(json.dumps(document).encode())
    laptop.end_shoe(laptop.tokens[0])
    assert "Shoe 2" in refusal(phone, json.loads(laptop.export()))


def test_an_import_refuses_multipliers_at_a_table_without_them(laptop, phone):
    laptop.deal(laptop.open())
    put(document := json.loads(laptop.export()), "tables 0 coups 0 6", "5s=2")
    assert "Coup 1" in refusal(phone, document)


def test_a_database_that_has_lost_its_multipliers_is_refused(laptop):
    laptop.deal(laptop.open("multiplier"))
    laptop.close()
    with closing(sqlite3.connect(laptop.folder / "tables.sqlite3")) as sql, sql:
        sql.execute("UPDATE coups SET multipliers = NULL")
    with pytest.raises(BaccaratError, match="damaged"):
        laptop.restart()


def test_the_balance_must_cover_the_fee(laptop):
    token = laptop.open("multiplier", "120")
    with pytest.raises(BaccaratError, match=r"With the fee, these stakes can lose 120\.02"):
        laptop.deal(token, player="100.01")
    assert laptop.deal(token, player="100")["bets"][0]["fee"] == "20.00"


def test_bets_that_cannot_be_played_get_a_sentence_and_no_spot(laptop):
    token = laptop.open_own(load_table(VERSION_3 / "table.toml"))
    rules, playable = laptop.table(token)["rules"], ["player", "banker", "tie", "bright-tie"]
    assert [bet["name"] for bet in rules["bets"]] == playable
    assert rules["differences"][-1].endswith("can price them: cover; two-players; jackpot.")
    assert list(table.get_shoe_odds(laptop.app_state, token, 1)["bets"]) == playable
    for name in "cover", "two-players", "jackpot":
        with pytest.raises(BaccaratError, match="not supported here"):
            laptop.deal(token, **{name: "5"})


@pytest.mark.parametrize(
    ("name", "bet", "words"),
    [
        ("standard", "player-insurance", "not supported here"),
        ("standard", "tie-multiplied", "does not fit"),
        ("7-up", "perfect-pair", "does not fit the rules of the table “7 Up”"),
    ],
)
def test_a_side_bet_that_could_not_be_played_is_not_added(laptop, name, bet, words):
    with pytest.raises(BaccaratError, match=words):
        table.open_table(laptop.app_state, name, side_bets=[bet])


def test_explain_takes_multipliers_and_tells_of_each_only_once_it_is_dealt(laptop):
    def explain(multipliers):
        return stateless.explain_coup(
            laptop.app_state, "5s 2h 4d 3c", None, None, "multiplier", {"player": "10"}, multipliers
        )

    coup = explain("4d=8,Kh=2")
    assert (coup["bets"][0]["net"], "never 8" in coup["warning"]) == ("78.00", True)
    told = ["×8" in str(frame["notes"]) for frame in coup["frames"]]
    assert told == [False, False, True, True]
    assert explain(" ".join(f"{rank}s=2" for rank in range(2, 10)))["warning"] is None


@pytest.mark.parametrize(
    ("cards", "bet", "words"),
    [
        ("2 2 3", "player-insurance", "after four cards"),
        ("2 2 2 2", "player-insurance", "not offered"),
        ("2 2", "banker-streak", "not supported here"),
        ("2 2", "tie-multiplied", "no multipliers"),
    ],
)
def test_explain_refuses_a_bet_before_the_coup_is_over(laptop, cards, bet, words):
    with pytest.raises(BaccaratError, match=words):
        stateless.explain_coup(laptop.app_state, cards, stakes={bet: "5"})
