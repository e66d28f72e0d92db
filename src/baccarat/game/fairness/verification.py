"""Checking the record of a finished shoe against its commitment."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from baccarat.errors import BaccaratError, detailed, using_file, within
from baccarat.game.cards import parse_cards, write_cards
from baccarat.game.coup import Coup
from baccarat.game.fairness.commitment import (
    RECORD_FORMAT,
    RECORD_VERSIONS,
    check_player_seed,
    commitment_to,
    deal_whole_shoe,
    table_from_rules,
)
from baccarat.game.fairness.record_format import (
    ShoeRecord,
    ShoeRecordCoup,
)
from baccarat.game.multipliers import Drawn, parse_multipliers, write_multipliers
from baccarat.game.table import Table
from baccarat.i18n import _, any_of, money, quoted
from baccarat.presentation.data import Json, Rows, plain
from baccarat.presentation.notebook import MOST_ROWS, notebook_html
from baccarat.presentation.tables import FigureTable

LARGEST_RECORD = 5_000_000
_RECORD_PARSER = TypeAdapter(ShoeRecord)


@dataclass(frozen=True, slots=True)
class Verification:
    """What `verify` found. `complete` is false for a shoe that the player ended early."""

    commitment: str
    seed: str
    table: Table
    coups: int
    complete: bool
    faults: tuple[str, ...]
    # Which of the arguments "commitment" and "seed" were not passed to `verify`.
    unchecked: tuple[str, ...] = ()

    @property
    def verified(self) -> bool:
        return not self.faults

    def to_dict(self) -> Json:
        """Return what `baccarat verify --json` prints."""
        keys = ("verified", "commitment", "seed", "coups", "complete", "faults", "unchecked")
        return plain({key: getattr(self, key) for key in keys} | {"table": self.table.name})

    def to_rows(self) -> Rows:
        """Return one row for each fault."""
        return [{"commitment": self.commitment, "fault": fault} for fault in self.faults]

    def __repr__(self) -> str:
        unchecked = f", {' and '.join(self.unchecked)} not checked" if self.unchecked else ""
        return f"<Verification of {self.coups} coups: {len(self.faults)} faults{unchecked}>"

    def _repr_html_(self) -> str:
        checks = [
            [name, getattr(self, name), _("not checked") if name in self.unchecked else ""]
            for name in ("commitment", "seed")
        ]
        return notebook_html(
            verdict_sentence(self),
            FigureTable([_("Table: {name}", name=self.table.title), "", ""], checks),
            _("Coups in the record: {count}", count=self.coups),
            "" if self.complete else _("The record says that you ended this shoe early."),
            *self.faults[:MOST_ROWS],
        )


def verdict_sentence(found: Verification) -> str:
    if not found.verified:
        return _("Not verified: the record does not match.")
    if found.unchecked:
        return _("The record is consistent, but it may not be the record of your shoe.")
    if found.table.multipliers:
        return _(
            "Verified: every card, multiplier and payout follows from your commitment and your "
            "seed."
        )
    return _("Verified: every card and payout follows from your commitment and your seed.")


def verify(
    record: str | PathLike[str] | Mapping[str, Any],
    *,
    commitment: str | None = None,
    seed: str | None = None,
) -> Verification:
    """Check a shoe's record, given as a path or as parsed JSON.

    `commitment` and `seed` are those that you noted when the shoe began. Without them, the record
    is only checked against itself.
    """
    noted = None if commitment is None else _check_hex(commitment.strip().lower(), "commitment")
    if isinstance(record, Mapping):
        return _verify(_parse_record(record), noted, seed)
    with using_file(record), Path(record).open("rb") as file:
        data = file.read(LARGEST_RECORD + 1)
    with within(record):
        if len(data) > LARGEST_RECORD:
            raise BaccaratError(_("The file is over {size} bytes.", size=LARGEST_RECORD), record)
        try:
            document = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise BaccaratError(detailed(_not_a_record(), error), record) from None
        return _verify(_parse_record(document), noted, seed)


def _not_a_record() -> str:
    return _("This is not a shoe record. Download one from the table when a shoe has ended.")


def _check_hex(text: str, name: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", text):
        message = _("{name} must be 64 characters from 0-9 and a-f, not {value}.")
        raise BaccaratError(message.format(name=name, value=quoted(text)), text)
    return text


def _parse_record(document: object) -> ShoeRecord:
    if not isinstance(document, Mapping) or document.get("format") != RECORD_FORMAT:
        raise BaccaratError(_not_a_record(), document)
    if (version := document.get("version")) not in RECORD_VERSIONS:
        message = _("The file has version {version}, and this program reads version {known}.")
        known = any_of(RECORD_VERSIONS)
        raise BaccaratError(message.format(version=quoted(version), known=known), version)
    try:
        return _RECORD_PARSER.validate_python(document)
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"]))
        message = _("The key {key} is missing or holds the wrong kind of value.", key=quoted(key))
        raise BaccaratError(message, document) from None


def _verify(
    record: ShoeRecord, noted_commitment: str | None, noted_seed: str | None
) -> Verification:
    commitment, secret = (
        _check_hex(record["commitment"], "commitment"),
        _check_hex(record["secret"], "secret"),
    )
    rules, seed = record["rules"], check_player_seed(record["seed"])
    complete, coups = record["ended_by"] == "cut_card", record["coups"]
    with within("rules"):
        table = table_from_rules(rules if rules.isascii() else "")
    shoe = deal_whole_shoe(rules, secret, seed)

    faults = []
    if noted_commitment not in (None, commitment):
        faults.append(_("The record's commitment is not the one that you noted."))
    if noted_seed not in (None, seed):
        faults.append(_("The record's seed is not the one that you gave."))
    if commitment_to(secret, rules) != commitment:
        faults.append(_("The secret and the rules do not give the commitment."))
    if record["burn_card"] != (shoe.burn_card and str(shoe.burn_card)):
        faults.append(_("The burn card is not the one that the secret and the seed give."))
    if len(coups) > len(shoe.coups) or (complete and len(coups) < len(shoe.coups)):
        message = _("The number of coups is {found} in the record, and {expected} in the shoe.")
        faults.append(message.format(found=len(coups), expected=len(shoe.coups)))
    for number, (entry, coup) in enumerate(zip(coups, shoe.coups, strict=False), 1):
        place = _("Coup {number}", number=number)
        with within(place):
            faults += [f"{place}: {fault}" for fault in _coup_faults(entry, coup, table)]
    noted = {"commitment": noted_commitment, "seed": noted_seed}
    unchecked = tuple(name for name, value in noted.items() if value is None)
    return Verification(commitment, seed, table, len(coups), complete, tuple(faults), unchecked)


def _multiplier_faults(recorded: str | None, drawn: Drawn | None) -> Iterator[str]:
    """Compare a coup's recorded multipliers, in any order, with those that were really drawn."""
    if drawn is None:
        if recorded is not None:
            yield _("The record gives multipliers, but this table has none.")
    elif recorded is None:
        message = _("The multipliers are missing. The secret and the seed give {expected}.")
        yield message.format(expected=write_multipliers(drawn))
    elif dict(found := parse_multipliers(recorded)) != dict(drawn):
        message = _("The multipliers are {found}, but the secret and the seed give {expected}.")
        yield message.format(found=write_multipliers(found), expected=write_multipliers(drawn))


def _coup_faults(entry: ShoeRecordCoup, coup: Coup, table: Table) -> Iterator[str]:
    """Compare a recorded coup with `coup`, which the shoe really holds."""
    yield from _multiplier_faults(entry.get("multipliers"), coup.multipliers)
    cards = parse_cards(entry["cards"])
    if cards != coup.cards:
        message = _("The cards are {found}, but the shoe holds {expected}.")
        yield message.format(found=write_cards(cards[:10]), expected=write_cards(coup.cards))
        return
    for placed in entry["bets"]:
        name, net = placed["bet"], Decimal(placed["net"])
        if name not in table.bets:
            yield _("This table has no bet {name}.", name=quoted(name))
            continue
        due = table.settle(coup, table.bets[name], Decimal(placed["stake"])).net
        if net != due:
            message = _("The bet {bet} netted {found}, but the rules give {expected}.")
            yield message.format(bet=quoted(name), found=money(net), expected=money(due))
