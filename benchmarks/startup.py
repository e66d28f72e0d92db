"""How long short commands take from start to finish, on one core."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from baccarat.game.files.locating import built_in
from benchmarks.engine import ROUNDS, peak_megabytes

BASELINES = {
    "an empty Python": ["-c", ""],
    "import numba": ["-c", "import numba"],
    "deal": ["-m", "baccarat", "deal"],
}
SIMULATE = "simulate --shoes 1000 --seed 1 --workers 1"
# Without tags or a trigger, this also derives the tags and searches for the trigger.
COUNT = "count dragon-7 --shoes 1000 --seed 1 --workers 1"
EVENING = "risk --bet banker=25 --coups 10000 --bankroll 5000"
POKER_HANDS = f"odds --bet {Path(__file__).parents[1] / 'examples/poker-hands.toml'}"
DEALT_POKER_HANDS = f"{POKER_HANDS} --removal --remove Ks 5h 5h 9d 2c 7s Ah"


def seconds(arguments: list[str], **settings: str) -> float:
    """Return the processor time of a new Python, which on an idle core is the time one waits."""
    # Python keeps the project's bytecode, as it does for a user and as it has done for Numba.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against(baseline: str, command: str, target: str, *, first_time: bool = False) -> str:
    """Time a command and its baseline in turns. With `first_time`, no machine code is cached."""
    arguments, rounds = ["-m", "baccarat", *command.split()], []
    seconds(arguments)
    for _round in range(ROUNDS):
        with TemporaryDirectory() as empty:
            settings = {"NUMBA_CACHE_DIR": empty} if first_time else {}
            rounds.append((seconds(arguments, **settings), seconds(BASELINES[baseline])))
    ratios = [ours / theirs for ours, theirs in rounds]
    ours, theirs = map(median, zip(*rounds, strict=True))
    return (
        f"{median(ratios):.2f}x {baseline} ({min(ratios):.2f}-{max(ratios):.2f}), "
        f"{ours:.2f} s against {theirs:.2f} s; {target}"
    )


def run() -> Iterator[tuple[str, str]]:
    yield "deal", against("an empty Python", "deal", "target about 0.33 s")
    yield "a small simulate", against("import numba", SIMULATE, "at most 2.2x, goal 1.5x")
    first = against("import numba", SIMULATE, "at most 8x, goal 4x", first_time=True)
    yield "a small simulate, the first time", first
    yield "a small count", against("import numba", COUNT, "at most 4x, goal 2.5x")
    yield "odds --all", against("deal", "odds --all", "at most 4x, goal 2x")
    yield "risk with a bankroll", against("deal", EVENING, "at most 10x")
    for table in built_in("tables"):
        command = f"odds --table {table}"
        yield command, against("deal", command, "at most 10x")
    yield "poker hands, a full shoe", against("deal", POKER_HANDS, "at most 10x")
    yield "poker hands, a partly dealt shoe", against("deal", DEALT_POKER_HANDS, "at most 50x")
    yield "poker hands, peak memory", f"{peak_megabytes(DEALT_POKER_HANDS):.0f} MB"
