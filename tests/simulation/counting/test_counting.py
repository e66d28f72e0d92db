from dataclasses import replace
from fractions import Fraction

import pytest

from baccarat import BaccaratError
from baccarat.odds import analyse
from baccarat.simulation import count
from tests.odds.test_exact import MADE_UP
from tests.simulation.replay import shoes_of, table_with

DRAGON = (0, 0, 0, 0, -1, -1, -1, -1, 2, 2)
PANDA = (1, 1, 1, -2, -2, -2, -1, -1, -2, 4)


@pytest.mark.parametrize(
    ("bet", "tags", "trigger", "frequency", "units"),
    [("dragon-7", DRAGON, 4, 0.0916, 0.597), ("panda-8", PANDA, 11, 0.0461, 0.237)],
)
def test_jacobsons_counts(bet, tags, trigger, frequency, units):
    result = count(bet, 200_000, tags=tags, trigger=trigger, seed=1)
    assert result.frequency.interval[0] < frequency < result.frequency.interval[1]
    assert result.units_per_shoe.interval[0] < units < result.units_per_shoe.interval[1]


def test_the_search_finds_the_published_dragon_count():
    result = count("dragon-7", 2000, seed=1)
    assert (result.tags, result.trigger) == (DRAGON, 4)


@pytest.mark.parametrize("bet", ["banker", "tie", "panda-8", "big", "lucky-6"])
def test_derived_tags_are_balanced_and_follow_the_effects(bet):
    result = count(bet, 1, trigger=5)
    assert 4 * result.tags[0] + sum(result.tags[1:]) == 0
    assert result.correlation > 0.9


@pytest.mark.parametrize(
    ("bet", "ending", "burn", "tags"),
    [
        ("dragon-7", "standard", "value", DRAGON),
        ("big", "one-more", 3, None),
        ("tiger-pair", "last", "value", DRAGON),
        ("player-pair", "last", 0, None),
        (MADE_UP[2], "standard", "value", PANDA),
    ],
    ids=str,
)
def test_the_plain_engine_counts_the_same(bet, ending, burn, tags):
    table = table_with(ending, decks=1, burn=burn)
    how = {"tags": tags, "trigger": "0.5"} if tags else {"perfect": True}
    result = count(bet, 4, table=table, seed=4, **how)
    for cut_card in (table.cut_card, 26):
        coups, values = 0, []
        for shoe in shoes_of(replace(table, cut_card=cut_card), 4, 4):
            while not shoe.finished:
                seen = shoe.seen
                (priced,) = analyse([bet], table=table, remove=seen).bets.values()
                running = sum(tags[card.value] for card in seen) if tags else 0
                if (
                    Fraction(running * 52, 52 - len(seen)) >= 0.5
                    if tags
                    else priced.expected_value > 0
                ):
                    values.append(priced.expected_value)
                coups += bool(shoe.deal())
        depth = result.depths[cut_card]
        assert values or cut_card == 26
        assert (depth.coups, depth.frequency.value) == (coups, len(values) / coups)
        assert depth.units_per_shoe.value == pytest.approx(float(sum(values)) / 4, abs=1e-12)


def test_perfect_play_is_a_ceiling_whatever_the_workers():
    one, three = (count("dragon-7", 3000, perfect=True, seed=1, workers=n) for n in (1, 3))
    assert replace(one, seconds=0) == replace(three, seconds=0)
    tagged = count("dragon-7", 3000, tags=DRAGON, trigger=4, seed=1)
    assert one.units_per_shoe.value > tagged.units_per_shoe.value


def test_the_command(cli, tmp_path):
    command = "count dragon-7 --shoes 100 --seed 1 --tags -1,0,0,0,0,0,0,0,2,2 --trigger"
    result = cli(command, "-1.5", "--json").json
    assert (result["tags"][0], result["trigger"], result["depths"][0]["coups"]) == (
        -1,
        -1.5,
        result["coups"],
    )
    assert cli(command, "999", "--json").json["edge"] is None
    assert "Units won per shoe" in cli(command, "999", "--plot", tmp_path / "plot.svg").out
    assert "<svg" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"tags": [1, -1]}, "ten tags"),
        ({"tags": [0.5] * 10}, "whole number"),
        ({"trigger": "high"}, "trigger must be"),
        ({"trigger": "nan"}, "trigger must be"),
        ({"perfect": True, "trigger": 4}, "takes no tags"),
        ({"bet": "player-pair"}, "--perfect"),
    ],
)
def test_bad_input(options, reason):
    with pytest.raises(BaccaratError, match=reason):
        count(**{"bet": "dragon-7", "shoes": 1} | options)
