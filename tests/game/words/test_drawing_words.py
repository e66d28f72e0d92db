"""Sentences and the manual quote the drawing rules' numbers, so they must agree with the engine."""

import re
from pathlib import Path

import pytest

from baccarat.game.cards import parse_cards
from baccarat.game.drawing import BANKER_DRAWS_UP_TO, DRAWS_UP_TO, NATURALS
from tests.messages import SOURCE, messages_in

DOCS = Path(__file__).parents[3] / "docs"
# How a message quotes a number of the rules, and the numbers that the engine has there.
QUOTED_NUMBERS = {
    r"draws (?:only )?on 0[–-](\d)": (DRAWS_UP_TO,),
    r"stands on (\d)[–-](\d)": (DRAWS_UP_TO + 1, min(NATURALS) - 1),
    r"-card (\d) or (\d)": NATURALS,
}


def test_messages_quote_the_engines_numbers():
    messages = "\n".join(map(str, messages_in(SOURCE)))
    for pattern, numbers in QUOTED_NUMBERS.items():
        quoted = {tuple(map(int, found.groups())) for found in re.finditer(pattern, messages)}
        assert quoted == {numbers}


@pytest.mark.parametrize("page", ["rules.md", "rules.fi.md", "rules.zh.md"])
def test_the_manual_has_the_engines_chart(page):
    text = (DOCS / page).read_text(encoding="utf-8").replace("、", ", ")
    rows = re.findall(r"^\| ([\dAJQK, ]+) \| 0\D+(\d) \|$", text, re.M)
    chart = {(card.value, int(limit)) for cards, limit in rows for card in parse_cards(cards)}
    assert chart == set(enumerate(BANKER_DRAWS_UP_TO))
