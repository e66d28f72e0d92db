"""The page checks stakes as chips are placed, and must agree with the engine's `accept_stakes`."""

from decimal import Decimal

import pytest

from baccarat import BaccaratError, load_table
from baccarat.game.play import accept_stakes
from tests.web.page.visitor import visit
from tests.web.servers import Player, client, running

pytestmark = pytest.mark.server

TABLE = """
minimum = 5
maximum = 500
limits = { tie = { minimum = 1, maximum = 50 } }
side_bets = ["risky.toml", "with-fee.toml"]
"""
RISKY_BET = """
[[lines]]
when = { winner = "tie" }
pays = 10

[[lines]]
when = { winner = "player" }
pays = -1.5
"""
CHECK_IN_PAGE = """async ([bets, cases]) => {
    const { checkStakes } = await import("/static/screens/play/betting.js");
    const { toCents, toStakes } = await import("/static/lib/money.js");
    return cases.map(([stakes, balance]) => {
        try {
            checkStakes(bets, toStakes(Object.entries(stakes)), toCents(balance));
            return "accepted";
        } catch (error) {
            return error.message;
        }
    });
}"""
# For each outcome: words of the page's message, and words of the engine's.
ACCEPTED = ("accepted", "accepted")
OVER_BALANCE = ("The stakes come to", "The stakes come to")
RISKS_TOO_MUCH = ("These stakes can lose", "These stakes can lose")
FEE_TOO_MUCH = ("With the fee", "With the fee")
OVER_MAXIMUM = ("Stakes run from", "outside the table's limits")
# The only difference: more chips may follow, so the page leaves this refusal to the deal.
UNDER_MINIMUM = ("accepted", "outside the table's limits")

CASES = [
    ({}, "0", ACCEPTED),
    ({"player": "5"}, "1000", ACCEPTED),
    ({"player": "4.99"}, "1000", UNDER_MINIMUM),
    ({"player": "500"}, "1000", ACCEPTED),
    ({"player": "500.01"}, "1000", OVER_MAXIMUM),
    ({"player": "500", "banker": "500"}, "1000", ACCEPTED),
    ({"tie": "50"}, "1000", ACCEPTED),
    ({"tie": "50.01"}, "1000", OVER_MAXIMUM),
    ({"player": "60", "tie": "40"}, "100", ACCEPTED),
    ({"player": "60", "tie": "40.01"}, "100", OVER_BALANCE),
    ({"risky": "10"}, "15", ACCEPTED),
    ({"risky": "10"}, "14.99", RISKS_TOO_MUCH),
    # This stake can lose 15.015, which is rounded up.
    ({"risky": "10.01"}, "15.02", ACCEPTED),
    ({"risky": "10.01"}, "15.01", RISKS_TOO_MUCH),
    ({"risky": "10", "banker": "5"}, "20", ACCEPTED),
    ({"risky": "10", "banker": "5"}, "19.99", RISKS_TOO_MUCH),
    # The loss of 15.015 and the fee of 2.002 are each rounded up.
    ({"with-fee": "10.01"}, "17.03", ACCEPTED),
    ({"with-fee": "10.01"}, "17.02", FEE_TOO_MUCH),
]


def check_in_engine(table, stakes, balance):
    try:
        accept_stakes(table, stakes, Decimal(balance))
    except BaccaratError as error:
        return str(error)
    return "accepted"


def test_the_page_and_the_engine_judge_the_same_stakes_alike(page, tmp_path):
    (tmp_path / "risky.toml").write_text(RISKY_BET)
    (tmp_path / "with-fee.toml").write_text("fee = 0.2" + RISKY_BET)
    (table_file := tmp_path / "table.toml").write_text(TABLE)
    table = load_table(table_file)
    with running(tmp_path / "data", table_file) as address, client(address) as api:
        bets = Player(api).get()["rules"]["bets"]
    visit(page, "tables")
    page_messages = page.evaluate(CHECK_IN_PAGE, [bets, [list(case[:2]) for case in CASES]])
    for case, page_message in zip(CASES, page_messages, strict=True):
        stakes, balance, (page_words, engine_words) = case
        assert page_words in page_message, case
        assert engine_words in check_in_engine(table, stakes, balance), case
