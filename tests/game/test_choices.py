"""What Banker's moves are worth, and whether the sentences about them are true."""

import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

import baccarat
from baccarat.game.choices import player_totals
from baccarat.game.words.choices import intuition_sentence, summary_sentences, verdict_sentence
from baccarat.odds import banker_choices

PUBLISHED = {
    (3, 8): (0.063800, 0.066023),
    (5, 4): (-0.363240, -0.370532),
    (6, 6): (-0.148342, -0.152752),
    (4, 1): (0.238916, 0.237052),
    (6, None): (-0.422814, -0.502069),
}


def sign(number):
    return (number > 0) - (number < 0)


def endings(decks):
    """For each cell, count the deals by Player's final total and the next card's value.

    This does not use the engine.
    """
    cells = defaultdict(Counter)
    for values in product(range(10), repeat=4):
        left, ways = [16 * decks] + [4 * decks] * 9, 1
        for value in values:
            ways *= left[value]
            left[value] -= 1
        player, banker = sum(values[:2]) % 10, sum(values[2:]) % 10
        if max(player, banker) >= 8:
            continue
        for third, card in product(range(10) if player <= 5 else [None], range(10)):
            to_third = 1 if third is None else left[third]
            ending = (player + (third or 0)) % 10, card
            cells[banker, third][ending] += ways * to_third * (left[card] - (card == third))
    return cells


def test_the_published_figures(cli):
    why = cli("rules --why --json").json["why"]
    cells = {(cell["banker_total"], cell["third"]): (cell["draw"], cell["stand"]) for cell in why}
    assert len(cells) == 88
    for cell, figures in PUBLISHED.items():
        assert cells[cell] == pytest.approx(figures, abs=5e-7)
    assert [cell[:2] for cell in banker_choices() if cell.is_exception] == [(4, 1), (6, None)]
    assert "in 86 of its 88 cells" in summary_sentences(banker_choices())[0]


@pytest.mark.parametrize(
    "decks", [n if n in (1, 8) else pytest.param(n, marks=pytest.mark.slow) for n in range(1, 13)]
)
def test_every_figure_and_sentence_is_true_of_its_cell(decks):
    cells = endings(decks)
    for choice in banker_choices(table=replace(baccarat.load_table("standard"), decks=decks)):
        banker, cell = choice.banker_total, cells[choice[:2]]
        # Each counts the deals by a sign: Banker's result on standing, its result on drawing, how a
        # card changes its total, and how a card changes its result.
        now, drawn, change, gain = Counter(), Counter(), Counter(), Counter()
        for (player, card), ways in cell.items():
            before, after = sign(banker - player), sign((banker + card) % 10 - player)
            now[before] += ways
            drawn[after] += ways
            change[sign((banker + card) % 10 - banker)] += ways
            gain[sign(after - before)] += ways * abs(after - before)
        assert choice.stand == Fraction(now[1] - now[-1], cell.total())
        assert choice.draw == Fraction(drawn[1] - drawn[-1], cell.total())
        assert player_totals(choice.third) == sorted({player for player, _card in cell})
        claims = {
            "sure to lose": now[-1] == cell.total(),
            "sure to win": now[1] == cell.total(),
            "behind more often": now[-1] > now[1],
            "ahead more often": now[1] > now[-1],
            "only help": not gain[-1],
            "only hurt": not gain[1],
            "more to gain": gain[1] > gain[-1],
            "more to lose": gain[-1] > gain[1],
            "raises that total": change[1] > change[-1],
            "lowers that total": change[-1] > change[1],
            "Drawing is better": gain[1] > gain[-1],
            "Standing is better": gain[-1] > gain[1],
        }
        said = intuition_sentence(choice) + verdict_sentence(choice)
        assert [true for claim, true in claims.items() if claim in said] == [True] * 3, choice
        assert ("exception" in said) == choice.is_exception


@pytest.mark.parametrize("lang", ["en", "fi", "zh"])
def test_the_command_prints_what_the_call_returns(cli, lang):
    printed = cli(f"rules --why --lang {lang}").out
    assert "".join(printed.split()) == "".join(baccarat.describe_rules(lang=lang, why=True).split())
    assert sum(line.endswith(" *") for line in printed.splitlines()) == 2


def test_the_figures_need_no_numpy_and_are_worked_out_only_when_asked_for():
    script = """
import sys, baccarat
from baccarat.game.choices import _choices
baccarat.describe_rules()
assert not _choices.cache_info().currsize
baccarat.describe_rules(why=True)
assert "numpy" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
