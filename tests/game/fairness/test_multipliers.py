"""The checkable shoe at tables with multipliers, a printed card or their own chart."""

import hashlib
import hmac
import json
from random import Random

import pytest

from baccarat import BaccaratError
from baccarat.game.fairness.commitment import deal_whole_shoe, rules_text
from baccarat.web import verify
from tests.game.fairness.test_verification import (
    DOCUMENTED_DECK,
    documented_numbers,
    documented_order,
)
from tests.promises.kept import VERSION_1, VERSION_2
from tests.variants import PLACES, random_multipliers, random_variant


@pytest.fixture
def record():
    return json.loads((VERSION_2 / "shoe.json").read_bytes())


def documented_multipliers(rules, secret, seed):
    """Yield each coup's multipliers as docs/checkable-shoe.md says, without the product's code."""
    key = hmac.digest(secret.encode(), seed.encode(), "sha256")
    below, weights = documented_numbers(key + b" multipliers"), json.loads(rules)["multipliers"]

    def choose(name):
        numbers = sorted(weights[name], key=int)
        repeated = [int(number) for number in numbers for _time in range(weights[name][number])]
        return repeated[below(len(repeated))]

    while True:
        left, drawn = list(DOCUMENTED_DECK), []
        for _card in range(choose("cards")):
            card = left.pop(below(len(left)))
            drawn.append((card, choose("values")))
        yield drawn


@pytest.mark.parametrize("seed", range(12))
def test_the_multipliers_and_the_cards_follow_the_documented_scheme(seed):
    random = Random(seed)
    table = random_variant(random, decks=1, burn=0, multipliers=random_multipliers(random))
    rules, secret = rules_text(table), random.randbytes(32).hex()
    order = iter(documented_order(1, secret, "mine"))
    expected = documented_multipliers(rules, secret, "mine")
    printed = json.loads(rules).get("printed", {})
    for coup in deal_whole_shoe(rules, secret, "mine").coups:
        assert [(str(card), value) for card, value in coup.multipliers] == next(expected)
        places = (*PLACES, "fifth", "sixth")[: len(coup.cards)]
        assert list(map(str, coup.cards)) == [printed.get(at) or next(order) for at in places]


def test_a_version_2_record_verifies_and_follows_the_documented_scheme(cli, record):
    secret, rules, seed = record["secret"], record["rules"], record["seed"]
    commitment = hashlib.sha256(f"baccarat shoe 1\n{secret}\n{rules}".encode()).hexdigest()
    expected = documented_multipliers(rules, secret, seed)
    for coup in record["coups"]:
        written = " ".join(f"{card}={value}" for card, value in next(expected))
        assert coup["multipliers"] == (written or "-")
    run = cli("verify --commitment", commitment, "--seed", seed, VERSION_2 / "shoe.json")
    assert (run.status, "every card, multiplier and payout" in run.out) == (0, True)


def changes_to(text):
    """Yield a coup's multipliers with each one raised, moved to another card or dropped."""
    entries = [] if text == "-" else text.split()
    free = next(card for card in DOCUMENTED_DECK if card not in text)
    yield [*entries, f"{free}=2"]
    for index, entry in enumerate(entries):
        others = entries[:index] + entries[index + 1 :]
        yield from ([*others, entry + "0"], [*others, free + entry[2:]], others)


def test_every_changed_or_missing_multiplier_is_found(record):
    for number, coup in enumerate(record["coups"][2:4], 3):
        kept = coup.pop("multipliers")
        [fault] = verify(record).faults
        assert fault.startswith(f"Coup {number}: The multipliers are missing.")
        for changed in changes_to(kept):
            coup["multipliers"] = " ".join(changed) or "-"
            [fault] = verify(record).faults
            assert fault.startswith(f"Coup {number}: The multipliers are ")
        coup["multipliers"] = kept
    assert verify(record).verified


def test_calling_a_record_version_1_does_not_excuse_its_multipliers(record):
    for coup in record["coups"]:
        del coup["multipliers"]
    assert len(verify(record | {"version": 1}).faults) == len(record["coups"])


@pytest.mark.parametrize("change", [('"10":1', '"10":2'), ('"player":4', '"player":5')])
def test_the_commitment_covers_the_weights_and_the_chart(record, change):
    faults = verify(record | {"rules": record["rules"].replace(*change)}).faults
    assert "do not give the commitment" in faults[0]


def test_multipliers_at_a_table_without_them_are_a_fault():
    record = json.loads((VERSION_1 / "shoe.json").read_bytes())
    record["coups"][0]["multipliers"] = "5s=8"
    assert verify(record).faults == (
        "Coup 1: The record gives multipliers, but this table has none.",
    )


def test_unreadable_multipliers_are_bad_input(record):
    record["coups"][1]["multipliers"] = "lots"
    with pytest.raises(BaccaratError, match="Coup 2: Write the multipliers like"):
        verify(record)
