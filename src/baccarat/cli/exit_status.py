"""The command's exit statuses, other than 0 for success."""

import sys

FAULTS_FOUND = 1
BAD_INPUT = 2  # This also covers a failed read or write.
INTERNAL_ERROR = 70  # This is EX_SOFTWARE in sysexits.h.
# Shells report a process that a signal ended as 128 plus the signal's number.
INTERRUPTED = 130
PIPE_CLOSED = 141


def after_session(refused_a_line: bool) -> int:
    """Return the status of an interactive command.

    A refused line is an error only in piped input. A user at a terminal saw the message and could
    type the line again.
    """
    return BAD_INPUT if refused_a_line and not sys.stdin.isatty() else 0
