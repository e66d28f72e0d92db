"""Whether this machine has the memory for some arrays.

Trying to allocate them is not enough. Linux grants more memory than it has, and then kills the
process that uses it, which would lose everything in a notebook.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from baccarat.i18n import _, number

# A container's limit on memory, and the entry in `memory.stat` for the part that is in use and
# cannot be reclaimed. There is one pair for each version of Linux's control groups.
_CONTAINER_LIMITS = {
    Path("/sys/fs/cgroup/memory.max"): "anon",
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"): "total_rss",
}
# Arrays of up to this many bytes are not checked, because that takes longer than filling them.
_ALWAYS_FITS = 1_000_000


def _entry(path: Path, name: str) -> int:
    """Return the number after `name` in one of the system's lists of figures."""
    if found := re.search(rf"(?m)^{name}:?\s+(\d+)", path.read_text(encoding="ascii")):
        return int(found[1])
    raise ValueError(name)


def free_bytes() -> int | None:
    """Return the memory that can still be used without swapping, or None if it is not known."""
    limits = []
    with suppress(AttributeError, OSError, ValueError):  # macOS gives only the whole memory.
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, ValueError):
        limits.append(_entry(Path("/proc/meminfo"), "MemAvailable") * 1024)
    for limit, used in _CONTAINER_LIMITS.items():
        with suppress(OSError, ValueError):  # The file holds "max" if there is no limit.
            most = int(limit.read_text(encoding="ascii"))
            limits.append(most - _entry(limit.with_name("memory.stat"), used))
    return min(limits, default=None)


def fits(size: int) -> bool:
    """Return whether `size` more bytes can be held."""
    if size <= _ALWAYS_FITS:
        return True
    if (free := free_bytes()) is not None and size > free:
        return False
    try:
        # This touches no memory. It fails on Windows, and under a limit that `ulimit` has set.
        np.empty(size, np.uint8)
    except MemoryError:
        return False
    return True


def size_words(size: int) -> str:
    if size < 10**9:
        return _("{size} MB", size=number(size / 10**6, 0))
    return _("{size} GB", size=number(size / 10**9, 1))
