"""Compares the time that `baccarat score` takes for a file's 10,000th coup and for its first."""

import io
import random
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from baccarat import load_table
from baccarat.cli.score import ScoreSession
from baccarat.scoring import Entry, Scorecard, ScoreFile, history_text

COUPS, COUPS_IN_A_SHOE, ROUNDS = 10_000, 80, 300


def long_history(coups: int) -> str:
    winners = random.Random(1).choices(["banker", "player", "tie"], [46, 45, 9], k=coups)
    entries = tuple(map(Entry.of_result, winners))
    starts = range(0, coups, COUPS_IN_A_SHOE)
    return history_text(Scorecard(entries=entries[at : at + COUPS_IN_A_SHOE]) for at in starts)


def seconds_for_a_line(session: ScoreSession) -> float:
    """Time one line, with its write to the disk and its answer, and then take it back."""
    with redirect_stdout(io.StringIO()):
        started = perf_counter()
        session.handle_line("b")
        seconds = perf_counter() - started
        session.handle_line("u")
    return seconds


def run() -> list[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        old_path, new_path = Path(folder, "old.csv"), Path(folder, "new.csv")
        old_path.write_text(long_history(COUPS - 1), encoding="utf-8")
        with ScoreFile(old_path) as old, ScoreFile(new_path) as new:
            sessions = [ScoreSession(file, load_table()) for file in (old, new)]
            # The two take turns, so that both meet the same load on the machine.
            rounds = [list(map(seconds_for_a_line, sessions)) for _round in range(ROUNDS)]
    slow, fast = map(median, zip(*rounds, strict=True))
    return [
        (
            f"A line at coup {COUPS:,}, against the first",
            f"{slow / fast:.2f} times as long, {slow * 1000:.1f} ms against {fast * 1000:.1f} ms "
            "(target: at most 1.5)",
        )
    ]
