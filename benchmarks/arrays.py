"""`deal_shoes` against the C baseline, and its memory against the size of its arrays."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory

from baccarat.simulation import deal_shoes
from benchmarks.engine import Rate, baseline, compare

SHOES = 200_000
# This prints how far the peak memory rises, as a multiple of the size of the arrays that are made.
MEMORY_SCRIPT = """
import resource, sys
from baccarat.simulation import deal_shoes

def arrays(shoes):
    dealt = deal_shoes(shoes, seed=1)
    return {{id(array): array for array in {arrays}}}.values()

def peak():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit

arrays(1)
before = peak()
size = sum(array.nbytes for array in arrays({shoes}))
print((peak() - before) / size)
"""


def coups_a_second(call: Callable[[], object], coups: int) -> Rate:
    def rate() -> float:
        started = time.process_time()
        call()
        return coups / (time.process_time() - started)

    return rate


def memory(arrays: str) -> str:
    # A process inherits its parent's peak memory, so the script is started from a small process.
    launcher = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"
    script = [sys.executable, "-c", MEMORY_SCRIPT.format(arrays=arrays, shoes=SHOES)]
    ratio = float(subprocess.check_output([sys.executable, "-c", launcher, *script]))
    return f"{ratio:.2f}x the arrays; target at most 1.5x"


def run() -> Iterator[tuple[str, str]]:
    dealt = deal_shoes(SHOES, seed=1)
    with TemporaryDirectory() as folder:
        scalar = baseline(folder, "simulate", 100_000, "coups")
        for name, call, target in (
            ("deal_shoes", lambda: deal_shoes(SHOES, seed=1, workers=1), "target 2x, goal 4x"),
            ("unseen", dealt.unseen, "no target"),
            ("roads", dealt.roads, "no target"),
        ):
            yield name, compare(coups_a_second(call, dealt.coups), scalar, target)
    yield "deal_shoes, peak memory", memory("dealt.to_columns().values()")
    everything = "[*dealt.to_columns().values(), dealt.unseen(), *dealt.roads().values()]"
    yield "with unseen and roads, peak memory", memory(everything)
