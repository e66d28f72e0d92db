"""Holding Ctrl-C back until a step is whole."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted() -> Iterator[list[int]]:
    """Gives a list that is empty until Ctrl-C is pressed, so that a long step can end early."""
    pressed: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield pressed  # Only the main thread hears Ctrl-C.
        return
    previous = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, previous)
    if pressed:
        raise KeyboardInterrupt
