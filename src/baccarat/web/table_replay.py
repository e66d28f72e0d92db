"""Validates a table from an export by dealing and settling its whole history again."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from baccarat.errors import BaccaratError, StorageError
from baccarat.game.cards import write_cards
from baccarat.game.coup import Coup
from baccarat.game.fairness.commitment import (
    check_player_seed,
    commitment_to,
    deal_whole_shoe,
    table_from_rules,
)
from baccarat.game.fairness.partial_shoe import deal_from_seen_cards
from baccarat.game.money import from_cents, parse_amount, to_cents
from baccarat.game.multipliers import parse_multipliers, why_never_drawn
from baccarat.game.play import accept_stakes, settle_stakes
from baccarat.game.table import Table, coup_at
from baccarat.i18n import N_, _
from baccarat.storage import BAD_DATA_ERRORS
from baccarat.web.table_export import CoupRow, TableRecord
from baccarat.web.table_store import StoredShoe, bets_text, multipliers_text

_HASH = re.compile(r"[0-9a-f]{64}")
_WRONG_SHOE = N_("Shoe {number} could not have been dealt as it is recorded.")
_WRONG_COUP = N_("Coup {number} is not what the table's rules deal and pay.")
_WRONG_TOP_UP = N_("Top-up {number} is out of order, or is not a positive amount in whole cents.")
_WRONG_BALANCE = N_("The balance is not the sum of the bankroll, the top-ups and the coups.")


@contextmanager
def _failing_with(message: str, number: int = 0) -> Iterator[None]:
    """Report any bad data in the block with `message`, which names the part that is wrong."""
    try:
        yield
    except StorageError:
        raise
    except BAD_DATA_ERRORS as error:
        raise BaccaratError(_(message, number=number)) from error


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _amount(text: object) -> Decimal:
    """Parse an amount in exactly the stored format, so that the language cannot affect it."""
    _require(isinstance(text, str) and re.fullmatch(r"(0|[1-9][0-9]*)\.[0-9]{2}", text))
    return parse_amount(Decimal(str(text)))


def _coups_of(rules: str, shoe: StoredShoe, rows: Sequence[CoupRow]) -> Sequence[Coup]:
    """Check a shoe's row, and return the coups that it must have dealt."""
    check_player_seed(shoe.seed)
    _require(len(rows) == shoe.coups and _HASH.fullmatch(shoe.commitment))
    if shoe.ended_by == "export":
        dealt = deal_from_seen_cards(
            table_from_rules(rules), shoe.burn_card, [row.cards for row in rows]
        )
        shown = str(dealt.burn_card) if dealt.burn_card else None
        _require(rows and not shoe.secret and shoe.burn_card == shown)
    else:
        _require(_HASH.fullmatch(shoe.secret) and shoe.burn_card is None)
        _require(shoe.commitment == commitment_to(shoe.secret, rules))
        dealt = deal_whole_shoe(rules, shoe.secret, shoe.seed)
        _require(shoe.ended_by == ("cut_card" if shoe.coups == len(dealt.coups) else "player"))
    _require(shoe.coups <= len(dealt.coups))
    return dealt.coups[: shoe.coups]


def _with_multipliers(table: Table, coup: Coup, row: CoupRow) -> Coup:
    """Give a coup from a shoe without its secret the multipliers that its row records.

    All that can be checked then is that the table could have drawn them.
    """
    if table.multipliers is None or coup.multipliers is not None:
        return coup
    drawn = parse_multipliers(row.multipliers or "")
    _require(why_never_drawn(table.multipliers, drawn) is None)
    return coup_at(table, coup, drawn)


def _is_recorded_in(coup: Coup, row: CoupRow) -> bool:
    return (row.cards, row.multipliers) == (write_cards(coup.cards), multipliers_text(coup))


def _balance_after(table: Table, coup: Coup, row: CoupRow, cents: int) -> int:
    """Settle a coup from the balance `cents`, check its row, and return the new balance."""
    stakes = {name: _amount(stake) for name, stake, *_result in json.loads(row.bets)}
    accepted = accept_stakes(table, stakes, from_cents(cents))
    settled = settle_stakes(table, coup, accepted, row.shoe, row.number)
    cents += to_cents(settled.net)
    _require(_is_recorded_in(coup, row))
    _require((row.bets, row.balance) == (bets_text(settled), str(from_cents(cents))))
    return cents


def replay(record: TableRecord) -> None:
    """Raise `BaccaratError` unless playing by the table's rules could have produced this record."""
    table, serial = table_from_rules(record.rules), 0
    with _failing_with(_WRONG_BALANCE):
        cents = to_cents(_amount(record.bankroll))
    top_ups: deque[int] = deque()
    for number, top_up in enumerate(record.top_ups, 1):
        with _failing_with(_WRONG_TOP_UP, number):
            _require(top_up.number == number)
            top_ups.append(to_cents(_amount(top_up.amount)))
    for number, shoe in enumerate(record.shoes, 1):
        rows = record.coups[serial : serial + shoe.coups]
        with _failing_with(_WRONG_SHOE, number):
            _require((shoe.number, shoe.earlier_coups) == (number, serial))
            coups = _coups_of(record.rules, shoe, rows)
        for place, (coup, row) in enumerate(zip(coups, rows, strict=True), 1):
            serial += 1
            with _failing_with(_WRONG_COUP, serial):
                _require((row.serial, row.shoe, row.number) == (serial, number, place))
                # A top-up has no time stamp. Apply top-ups until the balance reaches what it was
                # before this coup.
                while top_ups and cents < row.cents_before:
                    cents += top_ups.popleft()
                cents = _balance_after(table, _with_multipliers(table, coup, row), row, cents)
    with _failing_with(_WRONG_COUP, serial + 1):
        _require(serial == len(record.coups))
    with _failing_with(_WRONG_BALANCE):
        _require(record.balance == str(from_cents(cents + sum(top_ups))))


def with_secret(record: TableRecord, shoe: StoredShoe, secret: str) -> StoredShoe:
    """Return `shoe` with its missing secret, after checking that it deals the recorded coups."""
    rows = record.coups[shoe.earlier_coups : shoe.earlier_coups + shoe.coups]
    with _failing_with(_WRONG_SHOE, shoe.number):
        dealt_to_end = len(deal_whole_shoe(record.rules, secret, shoe.seed).coups) == shoe.coups
        ended_by = "cut_card" if dealt_to_end else "player"
        shoe = shoe._replace(secret=secret, ended_by=ended_by, burn_card=None)
        _require(all(map(_is_recorded_in, _coups_of(record.rules, shoe, rows), rows)))
    return shoe
