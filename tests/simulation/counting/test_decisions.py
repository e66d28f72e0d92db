from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from math import floor, log, sqrt

import pytest

from baccarat import BaccaratError, load_bet
from baccarat.game.bets import deciding_line, nets_per_stake
from baccarat.game.coup import facts_of
from baccarat.odds import analyse
from baccarat.simulation import CountedBet, count
from tests.simulation.counting.test_counting import DRAGON, PANDA
from tests.simulation.replay import shoes_of, table_with

TABLE, SHOES = table_with(decks=1, cut_card=20), 40


def plain_coups(bet, tags, running):
    """For each shoe, each coup's count, exact value and real net."""
    bet = load_bet(bet)
    for shoe in shoes_of(TABLE, 4, SHOES):
        coups = []
        while not shoe.finished:
            seen = shoe.seen
            level = sum(tags[card.value] for card in seen)
            value = analyse([bet], table=TABLE, remove=seen).bets[bet.name].expected_value
            net = nets_per_stake(bet)[deciding_line(bet, facts_of(shoe.deal()))]
            coups.append((level if running else Fraction(level * 52, 52 - len(seen)), value, net))
        yield coups


def staked(shoes, ramp):
    def stake(level):
        return ramp.get(max((at for at in ramp if at <= level), default=None), 0)

    return [[(stake(level), value, net) for level, value, net in shoe] for shoe in shoes]


def check(figures, shoes, coups):
    bets = [bet for shoe in shoes for bet in shoe]
    won = float(sum(stake * value for stake, value, _net in bets))
    squares = sum(sum(stake * net for stake, _value, net in shoe) ** 2 for shoe in shoes)
    variance = squares / SHOES - (won / SHOES) ** 2
    assert figures.edge.value == pytest.approx(won / sum(bet[0] for bet in bets))
    assert figures.units_per_100_coups.value == pytest.approx(100 * won / coups)
    assert figures.standard_deviation.value == pytest.approx(sqrt(variance))
    if won > 0:
        assert figures.bankroll.value == pytest.approx(variance * log(10) / (2 * won / SHOES))
    else:
        assert figures.bankroll is None


def test_ramps_counts_and_several_bets_equal_the_plain_engines():
    ramps = {6: 3, 2.5: 1, 12: 5}, {1: 2}
    pair = CountedBet("player-pair", tags=PANDA, ramp=ramps[1], running=True)
    how = {"also": [pair], "every_count": True, "ruin": 0.1, "table": TABLE, "seed": 4}
    result = count("dragon-7", SHOES, tags=DRAGON, ramp=ramps[0], **how)
    plain = list(plain_coups("dragon-7", DRAGON, False)), list(plain_coups(pair.bet, PANDA, True))
    for one, shoes, ramp in zip((result, *result.also), plain, ramps, strict=True):
        check(one, staked(shoes, ramp), result.coups)
        values = defaultdict(list)
        for level, value, _net in (coup for shoe in shoes for coup in shoe):
            values[floor(level)].append(value)
        assert list(one.by_count) == sorted(values)
        for level, found in one.by_count.items():
            assert found.frequency.value == len(values[level]) / result.coups
            assert found.edge.value == pytest.approx(sum(values[level]) / len(values[level]))
    both = list(zip(*map(staked, plain, ramps), strict=True))
    check(result.together, [first + second for first, second in both], result.coups)
    coups_bet = sum(bool(a[0] or b[0]) for shoe in both for a, b in zip(*shoe, strict=True))
    assert result.together.frequency.value == coups_bet / result.coups


def test_another_bet_or_every_count_changes_no_figure_whatever_the_workers():
    alone = count("panda-8", 2100, trigger=11, seed=1, workers=1)
    panda = CountedBet("panda-8", trigger=11)
    (beside,) = count("dragon-7", 2100, trigger=4, also=panda, seed=1, workers=3).also
    assert replace(alone, seconds=0) == replace(beside, seconds=0)
    every = count("panda-8", 2100, trigger=11, seed=1, every_count=True)
    assert every.depths == alone.depths
    assert {n: found for n, found in every.by_count.items() if n >= 11} == alone.by_count


def test_a_running_count_finds_its_own_trigger():
    result = count("dragon-7", 2000, tags=(0, 0, 0, 0, 0, *DRAGON[5:]), running=True, seed=1)
    assert (25 < result.trigger < 40, result.units_per_shoe.value > 0.3) == (True, True)
    assert not result.warnings


def test_tags_by_name(cli):
    named = cli("count dragon-7 --shoes 1 --trigger 4 --json --tags a=1,8=−2,T=1,K=1").json
    assert named["tags"] == [1, 1, 0, 0, 0, 0, 0, 0, -2, 0]
    assert ["adds up to +12" in warning for warning in named["warnings"]] == [True]


def test_a_list_from_the_ace_is_noticed_and_the_advice_works(cli):
    command = "count dragon-7 --shoes 1 --trigger 4 --json --tags"
    run = cli(command, "0,0,0,-1,-1,-1,-1,2,2,0")
    assert (run.status, "from the ace" in run.err) == (0, True)
    mended = cli(command, run.json["warnings"][0].split()[-1].rstrip(".")).json
    assert (mended["tags"], mended["warnings"]) == (list(DRAGON), [])


@pytest.mark.parametrize(
    ("bet", "key"), [("tie-on-7", 7), ("tie-on-9", 9), ("matching-dragon-aces", 1)]
)
def test_a_key_cards_tag_goes_past_four(bet, key):
    result = count(bet, 1, trigger=5)
    assert (result.tags[key] < -4, result.correlation > 0.97, result.warnings) == (True, True, ())


def test_other_bets_keep_to_four():
    assert count("natural-9-over-8", 1, trigger=5).tags == (1, 1, 0, 0, 1, 0, 1, 1, -4, -4)


def test_options_belong_to_the_bet_before_them(cli):
    command = "count dragon-7 --shoes 64 --ramp -1=1,8=2 --also panda-8 --running --trigger 9"
    first = cli(command, "--json").json
    assert first["ramp"] == [{"count": -1, "stake": 1}, {"count": 8, "stake": 2}]
    assert [(r["trigger"], r["running"]) for r in (first, *first["also"])] == [
        (-1, False),
        (9, True),
    ]
    assert "All the bets together" in cli(command).out


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--tags X=1", "no card"),
        ("--tags T=1,K=2", "share a tag"),
        ("--tags 8=1,8=2", "twice"),
        ("--tags 8=1,2", "not a pair"),
        ("--ramp 4=0", "stake must be"),
        ("--ramp 4=1,4.0=2", "one stake"),
        ("--ramp 4=1 --trigger 4", "not both"),
        ("--perfect --running", "keeps no count"),
        ("--also dragon-7", "each bet once"),
        ("--ruin 5", "between 0 and 1"),
        ("--ruin nan", "between 0 and 1"),
    ],
)
def test_bad_input(cli, options, reason):
    run = cli(f"count dragon-7 --shoes 1 {options}")
    assert (run.status, reason in run.err) == (2, True)


def test_a_ramp_is_a_mapping():
    with pytest.raises(BaccaratError, match="one stake"):
        count("dragon-7", 1, ramp=[4, 6])
