from decimal import Decimal

import pytest

from baccarat.history import Ambiguity
from tests.history.histories import audited, found, own_rows


def with_balance(name="balance", extra=None):
    """`extra` is the coup, from 1, at which too much is paid."""
    rows, balance = [], Decimal(100_000)
    for position, row in enumerate(own_rows(120), 1):
        after = balance + Decimal(row.pop("net") or 0) + 3 * (position == extra)
        rows.append(row | {name: balance if "before" in name else after})
        balance = after
    return rows


@pytest.mark.parametrize("name", ["balance", "balance before", "Saldo", "zork"])
@pytest.mark.parametrize("newest_first", [False, True])
def test_a_balance_is_checked_by_its_steps(name, newest_first):
    order = slice(None, None, -1 if newest_first else 1)
    honest = audited(with_balance(name)[order])
    assert honest.verdict == "clean"
    assert honest.checked["payout"] > 90
    position = 121 - 33 if newest_first else 33
    assert found(audited(with_balance(name, extra=33)[order])) == [(position, "payout")]


def test_one_mistyped_balance_is_one_fault():
    rows = with_balance()
    rows[40]["balance"] += 100
    assert found(audited(rows)) == [(41, "payout")]


def test_a_wrong_net_and_the_balance_that_follows_it_are_one_fault():
    rows = [
        row | {"net": own["net"]}
        for row, own in zip(with_balance(extra=33), own_rows(120), strict=True)
    ]
    rows[32]["net"] = Decimal(rows[32]["net"]) + 3
    assert found(audited(rows)) == [(33, "payout")]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("turn", [1, 60])
def test_patrons_may_share_a_balance_or_each_have_their_own(shared, turn):
    def rows(extra=None):
        balances = {"north": Decimal(90_000), "south": Decimal(40_000)}
        for position, row in enumerate(own_rows(120), 1):
            patron = ("north", "south")[position // turn % 2]
            owner = "north" if shared else patron
            balances[owner] += Decimal(row.pop("net") or 0) + 3 * (position == extra)
            yield row | {"patron": patron, "balance": balances[owner]}

    assert audited(list(rows())).verdict == "clean"
    assert found(audited(list(rows(extra=33)))) == [(33, "payout")]


def test_a_balance_of_rows_in_another_order_is_asked_about():
    rows = [{k: v for k, v in row.items() if k not in ("shoe", "coup")} for row in with_balance()]
    with pytest.raises(Ambiguity, match="balance"):
        audited(rows[::-1])
