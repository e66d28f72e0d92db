"""Auditing a million coups, against the time that the csv module takes just to read them."""

import csv
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from random import Random

from baccarat.game.cards import DECK
from baccarat.game.drawing import Side
from baccarat.game.files.tables import load_table
from baccarat.game.money import from_cents, payout_terms, win_in_cents
from baccarat.game.outcomes import outcome_of
from baccarat.game.table import MAIN_BETS
from baccarat.history.writer import header_line

COUPS = 1_000_000
_AUDIT = """
import sys, time
start = time.process_time()
from baccarat.history import audit
result = audit(sys.argv[1], progress=lambda done, size: None)
assert result.verdict == "clean" and result.checked["payout"] == result.coups, result
print(time.process_time() - start)
"""
# A process inherits its parent's peak memory, so a small one stands between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _rows():
    """Freshly shuffled shoes with suits, and one or two stakes of many sizes on every coup."""
    table, random = load_table(), Random(1)
    wins = {
        name: payout_terms(line.pays, line.commission, table.rounding)
        for name in MAIN_BETS
        for line in table.bets[name].lines[:1]
    }
    cards = [(str(card), card.value) for card in DECK] * table.decks
    for shoe in range(1, COUPS):
        random.shuffle(cards)
        at = 0
        for number in range(1, 80):
            if at > len(cards) - table.cut_card:
                break
            faces, values = zip(*cards[at : at + 6], strict=True)
            starts = (values[0] + values[2]) % 10, (values[1] + values[3]) % 10
            coup = outcome_of(*starts, *values[4:])
            player = faces[0:4:2] + faces[4 : 2 + coup.player_cards]
            banker = faces[1:4:2] + faces[2 + coup.player_cards : coup.cards]
            at += coup.cards
            stakes = {random.choice(MAIN_BETS[:2]): 500 * random.randint(1, 100)}
            if random.random() < 0.2:
                stakes["tie"] = 100 * random.randint(1, 10)
            net = 0
            for name, stake in stakes.items():
                if name == coup.winner:
                    net += win_in_cents(stake, *wins[name])
                elif coup.winner is not Side.TIE:
                    net -= stake
            yield [
                *(shoe, number, " ".join(player), " ".join(banker)),
                *(coup.player_total, coup.banker_total, coup.winner),
                *(from_cents(stakes[name]) if name in stakes else "" for name in MAIN_BETS),
                from_cents(net),
            ]


def _write(large: Path, small: Path) -> None:
    with large.open("w", newline="") as file:
        file.write(header_line(load_table().bets[name] for name in MAIN_BETS))
        csv.writer(file, lineterminator="\n").writerows(islice(_rows(), COUPS))
    with large.open() as whole, small.open("w") as part:
        part.writelines(islice(whole, 1 + COUPS // 10))


def _reading_seconds(path: Path) -> float:
    start = time.process_time()
    with path.open(newline="") as file:
        for _row in csv.reader(file):
            pass
    return time.process_time() - start


def _audit(path: Path) -> tuple[float, float]:
    """Processor seconds, imports included, and peak memory, in a process of its own."""
    output = subprocess.check_output(
        [sys.executable, "-c", _MEASURE, sys.executable, "-c", _AUDIT, path]
    )
    seconds, memory = map(float, output.split())
    return seconds, memory


def run() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = Path(folder, "large.csv"), Path(folder, "small.csv")
        _write(large, small)
        baseline = min(_reading_seconds(large) for _run in range(3))
        seconds, memory = min(_audit(large) for _run in range(2))
        _seconds, small_memory = _audit(small)
    return [
        (
            "Audit of 1,000,000 coups, time against csv.reader",
            f"{seconds / baseline:.1f}x ({seconds:.1f} s against {baseline:.2f} s); "
            "target at most 20x",
        ),
        (
            "Audit of 1,000,000 coups, peak memory against 100,000",
            f"{memory / small_memory:.2f}x; target at most 1.5x",
        ),
    ]
