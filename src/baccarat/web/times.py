"""The form in which tables and scorecards store a time."""

from datetime import UTC, datetime

TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def now() -> str:
    return datetime.now(UTC).strftime(TIME_FORMAT)


def check_time(time: str) -> str:
    """Return an imported time, or raise `ValueError` unless it is in the stored form."""
    if datetime.fromisoformat(time).strftime(TIME_FORMAT) != time:
        raise ValueError(time)
    return time
