"""A result is a small table in a notebook, and has a short repr."""

from xml.etree import ElementTree

import pytest

import baccarat
from baccarat.odds import analyse, risk

# Markup, and text that a notebook would take for mathematics.
ODD_TEXT = "<b>$x$ & $y$</b>"
ODD_BET = {"name": "odd", "title": ODD_TEXT, "lines": [{"when": {"margin": 1}, "pays": 3}]}
RESULTS = {
    "Odds": lambda _: analyse(compare=[1]),
    "BetOdds": lambda _: analyse([ODD_BET], removal=True).bets["odd"],
    "Risk": lambda _: risk({"banker": 10}, 20),
}


def shown(result):
    """Parse a result's HTML, which is also well-formed XML but for its line breaks."""
    return ElementTree.fromstring(result._repr_html_().replace("<br>", "\n"))


def text_of(result):
    return " ".join(shown(result).itertext())


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_is_a_small_table_with_a_short_repr(kind, tmp_path):
    result = RESULTS[kind](tmp_path)
    assert repr(result).startswith(f"<{kind}")
    assert len(repr(result)) <= 100
    assert 2 <= len(list(shown(result).iter("tr"))) <= 50
    english = text_of(result)
    with baccarat.language("fi"):
        assert text_of(result) != english


def test_the_odds_show_their_figures_and_the_bets_that_are_not_priced():
    assert "1.0579%" in text_of(analyse())
    assert "player-pair is not priced" in text_of(analyse(counts=[16] + [4] * 9))


@pytest.mark.parametrize("kind", ["BetOdds"])
def test_a_users_text_stays_text(kind, tmp_path):
    page = shown(result := RESULTS[kind](tmp_path))
    assert ODD_TEXT in text_of(result)
    assert list(page.iter("b")) == []
    assert "mathjax_ignore" in page.get("class")
