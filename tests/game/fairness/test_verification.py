import hashlib
import hmac
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat import BaccaratError, load_table
from baccarat.game.catalogue import catalogue_for
from baccarat.game.fairness.commitment import deal_whole_shoe, rules_text, table_from_rules
from baccarat.game.files.locating import built_in
from baccarat.game.support import Feature
from baccarat.game.table_bets import with_bets
from baccarat.web import verify
from tests.promises.kept import VERSION_1

RECORD = VERSION_1 / "shoe.json"
DOCUMENTED_DECK = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]


@pytest.fixture
def record():
    return json.loads(RECORD.read_bytes())


def documented_numbers(key):
    """The scheme as docs/checkable-shoe.md gives it, with none of the product's code."""
    blocks = (hashlib.sha256(key + n.to_bytes(4, "big")).digest() for n in itertools.count())
    words = (int.from_bytes(b[i : i + 4], "big") for b in blocks for i in range(0, 32, 4))
    return lambda n: next(word for word in words if word < 2**32 - 2**32 % n) % n


def documented_order(decks, secret, seed):
    below = documented_numbers(hmac.digest(secret.encode(), seed.encode(), "sha256"))
    cards = DOCUMENTED_DECK * decks
    for n in range(len(cards), 1, -1):
        j = below(n)
        cards[n - 1], cards[j] = cards[j], cards[n - 1]
    return cards


@given(st.integers(1, 12), st.binary(min_size=32, max_size=32), st.text(min_size=1, max_size=20))
def test_the_order_follows_the_documented_scheme(decks, secret, seed):
    rules = rules_text(load_table({"decks": decks, "burn": 0}))
    order = [
        str(card)
        for coup in deal_whole_shoe(rules, secret.hex(), seed).coups
        for card in coup.cards
    ]
    assert len(order) >= 52 * decks - 14
    assert order == documented_order(decks, secret.hex(), seed)[: len(order)]


def test_a_version_1_record_verifies(cli, record):
    message = f"baccarat shoe 1\n{record['secret']}\n{record['rules']}"
    assert hashlib.sha256(message.encode()).hexdigest() == record["commitment"]
    run = cli("verify --commitment", record["commitment"].upper(), "--seed", record["seed"], RECORD)
    assert run.status == 0
    assert "Verified" in run.out
    found = cli("verify --json", RECORD).json
    assert (found["verified"], found["coups"], found["faults"]) == (True, len(record["coups"]), [])
    assert "Ei tarkistettu" in cli("verify --lang fi", RECORD).out


def test_every_table_and_bet_survives_being_written_down(toml):
    odd = toml(
        '[[lines]]\nwhen = { player_ranks = ["K 10"], banker_colour = "red" }\npays = "7:6"\n'
        "[[lines]]\nwhen = { pairs = 2 }\npays = 999999.999999\n"
    )
    house = toml('burn = 3\nrounding = { unit = 0.25, direction = "up", of = "commission" }', "t")
    for source in (*built_in("tables"), house):
        table = load_table(source)
        own = [odd] if source == house else []
        table = with_bets(table, [*catalogue_for(table, set(Feature)), *own])
        assert table_from_rules(rules_text(table)) == table
        assert rules_text(table_from_rules(rules_text(table))) == rules_text(table)


def swap_coups(record):
    record["coups"][:2] = record["coups"][1::-1]


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda r: r.update(secret="0" * 64), "do not give the commitment"),
        (lambda r: r.update(rules=r["rules"].replace("[8,1]", "[9,1]")), "do not give the commit"),
        (lambda r: r.update(seed="another"), "but the shoe holds"),
        (lambda r: r.update(burn_card=None), "burn card"),
        (swap_coups, "Coup 1: The cards are"),
        (lambda r: r["coups"].pop(), "number of coups"),
        (lambda r: r["coups"].append(r["coups"][0]), "number of coups"),
        (lambda r: r["coups"][1]["bets"][0].update(net="0.01"), "Coup 2: The bet “banker” netted"),
        (lambda r: r["coups"][1]["bets"][0].update(bet="mine.toml"), "no bet “mine.toml”"),
    ],
)
def test_any_change_is_found(cli, tmp_path, record, tamper, words):
    tamper(record)
    (tmp_path / "shoe.json").write_text(json.dumps(record))
    run = cli("verify", tmp_path / "shoe.json")
    assert run.status == 1
    assert words in run.out
    assert "Not verified" in run.out


def test_a_record_must_match_the_noted_commitment(record):
    [fault] = verify(record, commitment="ab" * 32).faults
    assert "not the one that you noted" in fault


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor_verifies(tmp_path, record, encoding):
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False)
    (tmp_path / "shoe.json").write_text(text, encoding=encoding, newline="\r\n")
    assert verify(tmp_path / "shoe.json").verified


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 3}, "version “3”, and this program reads version 1 or 2"),
        ({"format": "other"}, "not a shoe record"),
        ({"secret": None}, "“secret” is missing"),
        ({"secret": "xyz"}, "64 characters"),
        ({"coups": [{"cards": "Z", "bets": []}]}, "Coup 1: “Z” is not a card"),
        ({"coups": [{"cards": "2s"}]}, "“coups.0.bets” is missing"),
        ({"rules": '{"side_bets": ["mine.toml"], "bets": {}}'}, "not a table's rules"),
        ("", "not a shoe record"),
        ("[" * 100_000, "not a shoe record"),
        (" " * 5_000_001, "over 5000000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_record_is_bad_input(cli, tmp_path, record, change, words):
    path = tmp_path / "shoe.json"
    path.write_text(change if isinstance(change, str) else json.dumps(record | change))
    run = cli("verify", path)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


def places(document):
    keys = document if isinstance(document, dict) else range(len(document))
    for key in keys:
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


def test_no_wrong_value_in_the_rules_crashes_or_passes(record):
    rules = json.loads(record["rules"])
    for holder, key in list(places(rules)):
        kept = holder[key]
        for holder[key] in (None, -1, 0, 1.5, "\ud800", [], {}, [[]], 10**400):
            if holder[key] != kept:
                changed = record | {"rules": json.dumps(rules, separators=(",", ":"))}
                try:
                    verified = verify(changed).verified
                except BaccaratError:
                    verified = False
                assert not verified
        holder[key] = kept


def test_a_record_from_another_seed_is_not_verified(cli, record):
    run = cli("verify --commitment", record["commitment"], "--seed", "mine", RECORD)
    assert (run.status, "not the one that you gave" in run.out) == (1, True)
    unsure = cli("verify --commitment", record["commitment"], RECORD)
    assert "Verified" not in unsure.out
    assert "Not checked: that the seed" in unsure.out
    assert verify(record).unchecked == ("commitment", "seed")
