"""Committing to a shoe, and dealing it from a secret and a seed.

The server draws a random *secret* and publishes a *commitment*, which is a hash of the secret and
the table's rules. The player then gives a *seed*, and the two together determine the shuffle. When
the shoe ends, the secret is revealed so that the player can check both steps. At a table with
multipliers, the secret and the seed determine those too. docs/checkable-shoe.md gives the scheme.
"""

import hashlib
import hmac
import json
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, Payline
from baccarat.game.cards import Card
from baccarat.game.coup import Coup, cards_from_shoe
from baccarat.game.files.bet_format import build_bet, offered_document
from baccarat.game.files.documents import parse_name
from baccarat.game.files.group_format import group_document
from baccarat.game.files.tables import build_table, with_limits
from baccarat.game.files.variant_format import VARIANT_KEYS, variant_document
from baccarat.game.money import rounding_document
from baccarat.game.shoe import keyed_shoe
from baccarat.game.support import features_of
from baccarat.game.table import MAIN_BETS, Table, check_bet_fits, limits_document
from baccarat.game.table_bets import MOST_BETS
from baccarat.i18n import _

RECORD_FORMAT: Final = "baccarat shoe"
RECORD_VERSIONS = (1, 2)
LONGEST_PLAYER_SEED = 100
_SHOE_KEYS = {"name", "decks", "burn", "cut_card", "ending", "minimum", "maximum", "rounding"}


def _keys_in_use(**keys: object) -> dict[str, object]:
    """Leave out the keys that are unset, so that a bet without them keeps its text and its hash."""
    return {key: value for key, value in keys.items() if value}


def _line_document(line: Payline) -> dict[str, Any]:
    pay = {"meter": str(line.meter)} if line.meter else {"pays": line.pays.as_integer_ratio()}
    has = list(map(group_document, line.has))
    document = {"when": dict(line.when), **pay, "commission": line.commission}
    return document | _keys_in_use(has=has, multiplied_by=line.multiplied_by)


def _bet_document(bet: Bet) -> dict[str, Any]:
    streak = bet.streak and {
        "when": dict(bet.streak.when),
        "pays": {length: pays.as_integer_ratio() for length, pays in bet.streak.pays},
        "ignore": dict(bet.streak.ignore),
    }
    return {"name": bet.name, "title": dict(bet._titles)} | _keys_in_use(
        lines=list(map(_line_document, bet.lines)),
        fee=bet.fee and str(bet.fee),
        offered=offered_document(bet),
        streak=streak,
    )


def rules_text(table: Table) -> str:
    """Return all of a table's rules and paylines as one line of ASCII JSON.

    This text is hashed into the commitment, and stored with the table. It refers to no file.
    """
    document = {
        "name": table.name,
        "decks": table.decks,
        "burn": table.burn,
        "cut_card": table.cut_card,
        "ending": table.ending,
        "minimum": str(table.minimum),
        "maximum": str(table.maximum),
        "rounding": rounding_document(table.rounding),
        "bets": {name: _bet_document(bet) for name, bet in table.bets.items()},
    }
    document |= {"limits": limits} if (limits := limits_document(table)) else {}
    document |= variant_document(table)
    return json.dumps(document, separators=(",", ":"))


def _bet_from(document: dict[str, Any]) -> Bet:
    """Rebuild a bet. Each pay is stored as a numerator and a denominator."""
    if streak := document.get("streak"):
        pays = {length: Fraction(*ratio) for length, ratio in streak["pays"].items()}
        return build_bet(document | {"streak": streak | {"pays": pays}}, "")
    lines = [
        line if "meter" in line else line | {"pays": Fraction(*line["pays"])}
        for line in document["lines"]
    ]
    return build_bet(document | {"lines": lines}, "")


@lru_cache(maxsize=128)
def table_from_rules(rules: str) -> Table:
    """Rebuild a table from the result of `rules_text`.

    The text may come from someone else, so this never reads a file, even if the text names one.
    """
    try:
        document = json.loads(rules)
        bets, limits = document.pop("bets"), document.pop("limits", {})
        has_shoe_keys = document.keys() - VARIANT_KEYS == _SHOE_KEYS
        if has_shoe_keys and set(MAIN_BETS) <= set(bets) and len(bets) <= MOST_BETS:
            layout = tuple((parse_name(name, "name"), _bet_from(bet)) for name, bet in bets.items())
            table = replace(build_table(document, None), _bets=layout)
            for _name, bet in layout:
                check_bet_fits(table, bet)
            return with_limits(table, limits)
    except BaccaratError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        pass  # JSON of the wrong shape can raise any of these. They all get the error below.
    raise BaccaratError(_("These are not a table's rules as the server writes them."), rules)


def record_version(table: Table) -> int:
    """Return the lowest version that can hold the table's records, so older checkers read most."""
    return 2 if variant_document(table) or any(map(features_of, table.bets.values())) else 1


def commitment_to(secret: str, rules: str) -> str:
    return hashlib.sha256(f"baccarat shoe 1\n{secret}\n{rules}".encode()).hexdigest()


def check_player_seed(seed: object) -> str:
    if isinstance(seed, str) and 0 < len(seed) <= LONGEST_PLAYER_SEED and seed.isprintable():
        return seed
    message = _("A seed is one line of 1 to {longest} characters.", longest=LONGEST_PLAYER_SEED)
    raise BaccaratError(message, seed)


@dataclass(frozen=True, slots=True)
class DealtShoe:
    """A shoe that has been dealt in advance. Bets do not affect the cards, so this is possible."""

    burn_card: Card | None
    burned: int
    coups: tuple[Coup, ...]
    cut_card_coup: int  # The number, from 1, of the first coup with a card from behind the cut.

    def seen(self, coups: int) -> tuple[Card, ...]:
        """Return the cards that have been face up after the first `coups` coups."""
        shown = (self.burn_card,) if self.burn_card else ()
        return shown + tuple(card for coup in self.coups[:coups] for card in cards_from_shoe(coup))


@lru_cache(maxsize=128)
def deal_whole_shoe(rules: str, secret: str, seed: str) -> DealtShoe:
    key = hmac.digest(secret.encode(), seed.encode(), "sha256")
    shoe = keyed_shoe(table_from_rules(rules), key)
    coups, cut_card_out = zip(*((coup, shoe.cut_card_out) for coup in shoe), strict=True)
    return DealtShoe(shoe.burn_card, shoe.burned, coups, cut_card_out.index(True) + 1)
