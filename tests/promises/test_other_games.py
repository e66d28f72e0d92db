"""Files and seeds of the games with multipliers, a fee, a printed card or their own chart."""

import hashlib
import json
from fractions import Fraction

import baccarat
from baccarat.game.fairness.commitment import rules_text
from tests.promises.kept import VERSION_2, VERSION_3

TABLE = baccarat.load_table(VERSION_3 / "table.toml")


def test_version_3_files_give_the_rules_that_were_committed_to():
    assert rules_text(TABLE) == json.loads((VERSION_2 / "shoe.json").read_bytes())["rules"]


def test_a_version_3_table_deals_and_pays_as_it_did():
    # Player stands on 5 here, and Banker then draws on 6.
    coup = baccarat.deal("8s 2d 7h 4d 9c", table=TABLE, multipliers="7h=3 9c=10 As=2")
    tie = TABLE.settle(coup, baccarat.load_bet(VERSION_3 / "bet.toml"), 10)
    assert (coup.winner, tie.multiplier, tie.fee, tie.net) == ("tie", 30, 1, 10 * 6 * 30 - 1)
    assert TABLE.settle(coup, "player", 10).net == -2
    behind = baccarat.deal("3s 2d 7h 3d 9c", table=TABLE)
    assert TABLE.settle(behind, "cover", 10).net == 20
    assert TABLE.bets["two-players"].streak.pays == ((2, 3),)
    assert TABLE.bets["jackpot"].lines[0].meter == Fraction(1, 10)


def test_a_seed_keeps_the_multiplier_tables_cards_and_multipliers():
    coups = [
        " ".join([*map(str, coup.cards), "|", *(f"{card}={x}" for card, x in coup.multipliers)])
        for coup in baccarat.Shoe.shuffled("multiplier", 1)
    ]
    assert coups[0] == "9d 6c Ad Ac Jd | 5d=2 4d=2 2s=2 2d=2 9d=2 4c=2 3h=2 7d=2"
    signature = hashlib.sha256("\n".join(coups).encode()).hexdigest()
    assert signature == "f19bdfe430633a953a269981618e7773c25b065cb6f2ce0ffeaaba879df74382"
