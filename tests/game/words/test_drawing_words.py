"""Sentences and the manual quote the drawing rules' numbers, so they must agree with the engine."""

import re
from pathlib import Path

import pytest

from baccarat.game.cards import parse_cards
from baccarat.game.drawing import NATURALS, STANDARD_CHART
from tests.messages import SOURCE, messages_in

DOCS = Path(__file__).parents[3] / "docs"


def test_messages_quote_the_naturals_and_no_number_of_a_chart():
    messages = "\n".join(map(str, messages_in(SOURCE)))
    assert set(re.findall(r"-card (\d) or (\d)", messages)) == {tuple(map(str, NATURALS))}
    assert not re.findall(r".*(?:draws|stands) (?:only )?on \d[–-]\d.*", messages)


@pytest.mark.parametrize("page", ["rules.md", "rules.fi.md", "rules.zh.md"])
def test_the_manual_has_the_engines_chart(page):
    text = (DOCS / page).read_text(encoding="utf-8").replace("、", ", ")
    rows = re.findall(r"^\| ([\dAJQK, ]+) \| 0\D+(\d) \|$", text, re.M)
    chart = {(card.value, int(limit)) for cards, limit in rows for card in parse_cards(cards)}
    assert chart == set(enumerate(STANDARD_CHART.against))
