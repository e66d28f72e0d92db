"""A sheet is read rightly, or the user is asked, however many of its rows are wrong."""

import pytest

from baccarat.history import Ambiguity
from tests.history.histories import audited, found
from tests.history.invented import invent

SHARES = (0, 0.001, 0.1, 0.3, 0.6, 1)


def is_right(history, **options):
    result = audited(history.content, **options)
    # The extra cards of many wrong draws can also be more copies than a shoe has.
    findings = [finding for finding in found(result) if finding[1] != "shoe"]
    verdict = "faults" if history.findings else "clean"
    return (result.coups, findings, result.verdict) == (history.coups, history.findings, verdict)


@pytest.mark.parametrize("seeds", [range(24), pytest.param(range(24, 200), marks=pytest.mark.slow)])
def test_spoiling_more_rows_never_makes_a_verdict_cleaner(seeds):
    """Each share spoils the rows of the last and more, and every one of them must be reported."""
    asked, misread = [], []
    for seed in seeds:
        for share in SHARES:
            try:
                misread += [] if is_right(invent(seed, share)) else [(seed, share)]
            except Ambiguity:
                asked.append(share)
    assert misread == []
    # Always asking would pass too.
    assert sum(share <= 0.1 for share in asked) < 3 * len(seeds) / 10
    assert len(asked) < len(SHARES) * len(seeds) / 3


@pytest.mark.parametrize("seed", range(1000, 1030))
def test_a_sheet_whose_mapping_is_given_is_read_rightly(seed):
    history = invent(seed, SHARES[seed % len(SHARES)])
    assert is_right(history, mapping=history.mapping)


GUEST_ROWS = "7 9,K 4 10,6,4\n5 A,4 3,6,7\n2 J J,7 7,2,4\n4 3,7 5 5,7,7\n3 10 3,4 8 7,6,9\n"


@pytest.mark.parametrize(
    "header",
    ["Guest,House,Player total,Banker total", "Player cards,Banker cards,Guest final,House final"],
)
def test_game_data_under_a_word_for_a_person_is_still_checked(header):
    with_a_wrong_total = f"{header}\n{GUEST_ROWS * 2}Q Q K,A 6,3,7\n"
    assert found(audited(with_a_wrong_total)) == [(11, "total")]
