import re
from io import BytesIO

import pytest

from baccarat.history import audit
from baccarat.history.report.page import audit_html
from baccarat.presentation.svg import BLUE, FELT, GREEN, RED


@pytest.mark.parametrize("results", ["BBBPT", "PPPBT"])
def test_a_bar_has_its_sides_colour_whichever_way_it_points(results):
    found = audit(BytesIO((results * 12).encode()))
    bars = re.findall(r'd="M[\d.]+ [\d.]+V[\d.]+" stroke="(#\w+)"', audit_html(found))
    sides = dict(zip(found.statistics.tests[0].observed, bars, strict=False))
    assert sides == {"player": BLUE, "banker": RED, "tie": GREEN}
    assert bars[3] == FELT  # A bar that is no side's has no side's colour.
