"""A file is read rightly, or the user is asked."""

import pytest

from baccarat.history import Ambiguity
from tests.history.histories import audited, found
from tests.history.invented import invent

SEEDS = range(120)


@pytest.mark.parametrize("fault", [False, True], ids=["honest", "one fault"])
def test_an_invented_history_is_read_rightly_or_asked_about(fault):
    asked, misread = [], []
    for seed in SEEDS:
        history = invent(seed, fault)
        try:
            result = audited(history.content)
        except Ambiguity:
            asked.append(seed)
            continue
        verdict = "faults" if history.findings else "clean"
        if (result.coups, found(result), result.verdict) != (*history[1:], verdict):
            misread.append(seed)
    assert misread == []
    assert len(asked) < len(SEEDS) / 5  # Always asking would pass too.
