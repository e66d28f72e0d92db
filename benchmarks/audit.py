"""Auditing and reading a million coups, against the time that the csv module takes over them."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from random import Random

from baccarat.game.cards import DECK
from baccarat.game.drawing import STANDARD_CHART, Side
from baccarat.game.files.tables import load_table
from baccarat.game.money import from_cents, payout_terms, win_in_cents
from baccarat.game.outcomes import outcome_of
from baccarat.game.table import MAIN_BETS
from baccarat.history.writer import header_line

COUPS = 1_000_000
KINDS = {
    "a net": ["net"],
    "a net for each bet": [f"net_{name}" for name in MAIN_BETS],
    "a balance": ["balance"],
}
_AUDIT = """
import sys, time
start = time.process_time()
from baccarat.history import audit
result = audit(sys.argv[1], progress=lambda done, size: None)
assert result.verdict == "clean" and result.checked["payout"] >= result.coups - 1, result
print(time.process_time() - start)
"""
_READ = """
import sys, time
start = time.process_time()
from baccarat.history import read
coups = read(sys.argv[1], progress=lambda done, size: None)
assert sum(coup.net is None for coup in coups) <= 1  # The first balance shows no net.
print(time.process_time() - start)
"""
# A home-made sheet, whose headings and result codes have to be worked out.
_SHEET = """
import sys, time
start = time.process_time()
from baccarat.history import audit
result = audit(sys.argv[1])
assert result.verdict == "clean" and result.checked["winner"] == 20, result
print(time.process_time() - start)
"""
_IMPORT = """
import time
start = time.process_time()
import baccarat
print(time.process_time() - start)
"""
# A process inherits its parent's peak memory, so the audit is started from this small process.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _rows():
    """Yield each coup's cells and its net for each bet. The stakes vary, as in a real log."""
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
            coup = outcome_of(*starts, *values[4:], STANDARD_CHART)
            player = faces[0:4:2] + faces[4 : 2 + coup.player_cards]
            banker = faces[1:4:2] + faces[2 + coup.player_cards : coup.cards]
            at += coup.cards
            stakes = {random.choice(MAIN_BETS[:2]): 500 * random.randint(1, 100)}
            if random.random() < 0.2:
                stakes["tie"] = 100 * random.randint(1, 10)
            nets = {
                name: win_in_cents(stake, *wins[name])
                if name == coup.winner
                else -stake * (coup.winner is not Side.TIE)
                for name, stake in stakes.items()
            }
            cells = [
                *(shoe, number, " ".join(player), " ".join(banker)),
                *(coup.player_total, coup.banker_total, coup.winner),
                *_by_bet(stakes),
            ]
            yield cells, nets


def _by_bet(cents):
    return [from_cents(cents[name]) if name in cents else "" for name in MAIN_BETS]


def _write(folder: Path) -> None:
    """Write a file for each way of recording the money, and a copy of its first tenth."""
    table = load_table()
    head = header_line(table, (table.bets[name] for name in MAIN_BETS)).split(",")[:-1]
    with ExitStack() as stack:
        files = [stack.enter_context((folder / kind).open("w", newline="")) for kind in KINDS]
        writers = [csv.writer(file, lineterminator="\n") for file in files]
        for writer, names in zip(writers, KINDS.values(), strict=True):
            writer.writerow(head + names)
        balance = 10**11
        for cells, nets in islice(_rows(), COUPS):
            balance += (net := sum(nets.values()))
            ends = [from_cents(net)], _by_bet(nets), [from_cents(balance)]
            for writer, end in zip(writers, ends, strict=True):
                writer.writerow(cells + end)
    for kind in KINDS:
        with (folder / kind).open() as whole, (folder / f"{kind}, small").open("w") as part:
            part.writelines(islice(whole, 1 + COUPS // 10))


def _write_sheet(path: Path) -> None:
    codes = {Side.PLAYER: 0, Side.BANKER: 1, Side.TIE: 2}
    rows = [[*cells[1:4], codes[cells[6]]] for cells, _nets in islice(_rows(), 20)]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["id", "Player", "Banker", "res"], *rows])


def _csv_seconds(path: Path) -> float:
    start = time.process_time()
    with path.open(newline="") as file:
        for _row in csv.reader(file):
            pass
    return time.process_time() - start


def _measure(program: str, path: Path) -> tuple[float, float]:
    """Run the program in a new process, and return its processor seconds and peak memory."""
    output = subprocess.check_output(
        [sys.executable, "-c", _MEASURE, sys.executable, "-c", program, path]
    )
    seconds, memory = map(float, output.split())
    return seconds, memory


def _long_history(folder: Path, kind: str) -> Iterator[tuple[str, str]]:
    path = folder / kind
    baseline = min(_csv_seconds(path) for _run in range(3))
    # The two take turns, because the machine's speed drifts.
    rounds = [(_measure(_AUDIT, path), _measure(_READ, path)) for _run in range(2)]
    (seconds, memory), (read_seconds, read_memory) = map(min, zip(*rounds, strict=True))
    small_memory, small_read_memory = (
        _measure(program, folder / f"{kind}, small")[1] for program in (_AUDIT, _READ)
    )
    yield (
        f"Audit of 1,000,000 coups with {kind}, against csv.reader",
        f"{seconds / baseline:.1f}x ({seconds:.1f} s against {baseline:.2f} s), target "
        f"at most 20x; memory {memory / small_memory:.2f}x that of 100,000 coups",
    )
    yield (
        "Reading them with `read`, against the audit",
        f"{read_seconds / seconds:.2f}x ({read_seconds:.1f} s), target under 1x; "
        f"memory {read_memory / small_read_memory:.2f}x that of 100,000 coups",
    )


def _small_sheet(path: Path) -> tuple[str, str]:
    _write_sheet(path)
    rounds = [(_measure(_SHEET, path)[0], _measure(_IMPORT, path)[0]) for _run in range(5)]
    seconds, baseline = map(min, zip(*rounds, strict=True))
    return (
        "Audit of a 20-row sheet, against importing baccarat",
        f"{seconds / baseline:.1f}x ({seconds:.2f} s against {baseline:.2f} s)",
    )


def run() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield _small_sheet(folder / "sheet.csv")
        _write(folder)
        for kind in KINDS:
            yield from _long_history(folder, kind)
