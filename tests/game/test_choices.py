"""What Banker's moves are worth, and whether the sentences about them are true."""

import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import baccarat
from baccarat.game.words.choices import intuition_sentence, summary_sentences, verdict_sentence
from baccarat.odds import banker_choices
from tests.variants import random_chart, random_printed

PUBLISHED = {
    (3, 8): (0.063800, 0.066023),
    (5, 4): (-0.363240, -0.370532),
    (6, 6): (-0.148342, -0.152752),
    (4, 1): (0.238916, 0.237052),
    (6, None): (-0.422814, -0.502069),
}


def sign(number):
    return (number > 0) - (number < 0)


def endings(table):
    """For each cell, count the deals by Player's final total and the next card's value.

    This does not use the engine.
    """
    cells = defaultdict(Counter)
    for values in product(*([card.value] if card else range(10) for card in table.printed)):
        left, ways = [16 * table.decks] + [4 * table.decks] * 9, 1
        for value, printed in zip(values, table.printed, strict=True):
            if not printed:
                ways *= left[value]
                left[value] -= 1
        player, banker = sum(values[0::2]) % 10, sum(values[1::2]) % 10
        if max(player, banker) >= 8:
            continue
        thirds = range(10) if player <= table.chart.player else [None]
        for third, card in product(thirds, range(10)):
            to_third = 1 if third is None else left[third]
            ending = (player + (third or 0)) % 10, card
            cells[banker, third][ending] += ways * to_third * (left[card] - (card == third))
    return {cell: +ways for cell, ways in cells.items() if +ways}


def test_the_published_figures(cli):
    why = cli("rules --why --json").json["why"]
    cells = {(cell["banker_total"], cell["third"]): (cell["draw"], cell["stand"]) for cell in why}
    assert len(cells) == 88
    for cell, figures in PUBLISHED.items():
        assert cells[cell] == pytest.approx(figures, abs=5e-7)
    assert [(c.banker_total, c.third) for c in banker_choices() if c.is_exception] == [
        (4, 1),
        (6, None),
    ]
    assert "in 86 of its 88 cells" in summary_sentences(baccarat.load_table())[0]


@pytest.mark.parametrize(
    "decks", [n if n in (1, 8) else pytest.param(n, marks=pytest.mark.slow) for n in range(1, 13)]
)
def test_every_figure_and_sentence_is_true_of_its_cell(decks):
    check_every_cell(replace(baccarat.load_table("standard"), decks=decks))


@pytest.mark.parametrize("seed", range(24))
def test_every_figure_and_sentence_is_true_at_a_random_table(seed):
    random = Random(seed)
    # The plain count is slow without a printed card, so only a few of these tables have none.
    printed = random_printed(random) if seed > 1 else {}
    decks = random.choice([1, 8])
    table = baccarat.load_table(
        {"drawing": random_chart(random), "printed": printed, "decks": decks}
    )
    check_every_cell(table)
    text = baccarat.describe_rules(table, why=True)
    exceptions = sum(choice.is_exception for choice in banker_choices(table=table))
    assert sum(line.endswith(" *") for line in text.splitlines()) == exceptions
    assert not exceptions or f"), {exceptions} make" in text
    assert "looks arbitrary" not in text
    assert "hemin de fer" not in text


def test_a_table_of_naturals_has_no_cells():
    table = {"printed": {"p1": "9", "p2": "K"}}
    assert banker_choices(table=table) == ()
    assert "Banker never has a move" in baccarat.describe_rules(table, why=True)


def check_every_cell(table):
    cells, choices = endings(table), banker_choices(table=table)
    assert {(choice.banker_total, choice.third) for choice in choices} == cells.keys()
    for choice in choices:
        banker, cell = choice.banker_total, cells[choice.banker_total, choice.third]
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
        assert list(choice._player_totals) == sorted({player for player, _card in cell})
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
            "worth the same": gain[1] == gain[-1],
            "Neither move": gain[1] == gain[-1],
            "Drawing is better": gain[1] > gain[-1],
            "Standing is better": gain[-1] > gain[1],
        }
        said = intuition_sentence(choice) + verdict_sentence(choice)
        made = [true for claim, true in claims.items() if claim in said]
        assert len(made) >= 2
        assert all(made), (choice, said)
        limit = table.chart.banker if choice.third is None else table.chart.against[choice.third]
        loses_by_it = gain[-1] > gain[1] if banker <= limit else gain[1] > gain[-1]
        assert ("exception" in said) == choice.is_exception == loses_by_it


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
