from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

from baccarat import BaccaratError, load_table
from baccarat.scoring import history_text
from baccarat.simulation import replay_system, run_system, simulate
from tests.scoring.generated import random_scorecard
from tests.simulation.replay import shoes_of
from tests.simulation.trips.test_seeing import RED_PLAYER, big_eye_boy, by_hand, wait_for_three
from tests.simulation.trips.test_systems import EXAMPLE, play_by_hand

TABLE = load_table()


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "shoes.csv"
    return path, simulate(5, ["banker"], seed=4, history=path).coups


def replay(system, text, *bet, **options):
    return replay_system(system, BytesIO(text.encode()), *bet, trips=10, **options)


@pytest.mark.parametrize(
    ("system", "bet", "plain"),
    [
        ("wait-for-three", "banker", wait_for_three),
        ("big-eye-boy", "banker", big_eye_boy),
        ("flat", ["tiger-pair", RED_PLAYER], lambda _past: {"tiger-pair": 10, RED_PLAYER: 10}),
    ],
)
def test_a_simulated_history_gives_the_plain_engines_result(history, system, bet, plain):
    path, coups = history
    result = replay_system(system, path, bet, bankroll=10**5, trips=10)
    assert (result.net, result.wagered) == by_hand(plain, TABLE, shoes_of(TABLE, 4, 5), coups)
    assert (result.coups, result.recorded, result.ending) == (coups, coups, "end")


@pytest.mark.parametrize("system", ["martingale", "oscar", EXAMPLE], ids=str)
@pytest.mark.parametrize("bet", ["banker", "oppose", "dragon-7"])
def test_progressions_too(history, system, bet):
    terms = {"bankroll": 200, "unit": "3.33", "max_stake": 60, "goal": 290, "coups": 150}
    result = replay_system(system, history[0], bet, trips=10, **terms)
    trip, wagered, ending = play_by_hand(system, bet, TABLE, shoes_of(TABLE, 4, 5), False)
    assert (result.net * 100, result.wagered * 100) == (trip.balance - 20000, wagered)
    assert (result.coups, result.ending) == (trip.coups, ending.replace("time", "end"))


@pytest.mark.parametrize("name", ["gold", pytest.param("7-up", marks=pytest.mark.slow)])
@pytest.mark.parametrize("bet", ["oppose", "super-7s"])
def test_a_variant_is_replayed_and_simulated_as_the_plain_engine_plays_it(name, bet, tmp_path):
    table, path = load_table(name), tmp_path / "shoes.csv"
    simulate(3, ["super-7s"], table=table, seed=4, history=path)
    terms = {"bankroll": 200, "unit": "3.33", "max_stake": 60, "goal": 290, "coups": 150}
    result = replay_system("flat", path, bet, table=table, trips=1, seed=4, **terms)
    trip, wagered, _ending = play_by_hand("flat", bet, table, shoes_of(table, 4, 3), False)
    assert (result.net * 100, result.wagered * 100) == (trip.balance - 20000, wagered)
    assert result.simulated.mean_net.value == result.net


def test_the_percentile_is_among_trips_as_long(history):
    result = replay_system("flat", history[0], "player", coups=30, trips=5000, seed=1)
    nets = run_system("flat", "player", coups=30, trips=5000, seed=1)._paths[:, -1] - 100_000
    net = int(result.net * 100)
    assert result.percentile == pytest.approx(50 * ((nets < net).mean() + (nets <= net).mean()))


def test_winners_are_enough_for_the_main_bets():
    result = replay("martingale", "PPTB BP")
    assert (result.net, result.wagered) == (Decimal("7.50"), 130)


@pytest.mark.parametrize("order", ["11122122", "22221111"])
def test_shoes_are_played_one_by_one_in_the_order_of_play(order):
    left = {"1": list(enumerate("BBBP", 1)), "2": list(enumerate("PPPB", 1))}
    pop = -1 if order[0] == "2" else 0
    rows = ["{},{},{}".format(shoe, *left[shoe].pop(pop)) for shoe in order]
    result = replay("wait-for-three", "\n".join(["shoe,coup,winner", *rows]))
    assert result._balances.tolist() == [100_000] * 4 + [101_000] * 4 + [101_950]


@pytest.mark.parametrize(
    ("text", "bet", "reason"),
    [
        ("BPPB", "dragon-7", "needs the cards"),
        ("BPPB", "player-pair", "needs the cards"),
        ("player_cards,banker_cards\nK 9,2 3\n", RED_PLAYER, "needs the suits.*line 2"),
        ("player_cards,banker_cards\nK 2,2 3\n", "player-pair", "dealt wrongly"),
    ],
)
def test_a_file_that_lacks_what_the_bet_needs(text, bet, reason):
    with pytest.raises(BaccaratError, match=reason):
        replay("flat", text, bet)


def test_the_command(cli, tmp_path):
    path, mapping, plot = (tmp_path / name for name in ("a.csv", "a.toml", "a.png"))
    path.write_text("call\n1\n1\n0\n2\n")
    command = "system flat --bet banker --bet tie --trips 100 --replay", path
    options = "--column", "winner=call", "--codes", "0=P,1=B,2=T"
    result = cli(*command, *options, "--save-mapping", mapping, "--plot", plot, "--json").json
    assert (result["coups"], result["net"], result["wagered"]) == (4, "59.00", "80.00")
    assert 50 < result["percentile"] < 100
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert "+59.00" in cli(*command, "--mapping", mapping).out
    assert "need --replay" in cli("system flat --mapping", mapping).err


@pytest.mark.parametrize("seed", range(10))
def test_every_coup_of_a_scorecard_is_replayed(seed):
    scorecard = random_scorecard(Random(seed), "Friday")
    winners = [entry.winner for entry in scorecard.entries]
    result = replay("flat", history_text([scorecard]), "player")
    assert result.coups == len(winners)
    assert result.net == 10 * (winners.count("player") - winners.count("banker"))


@pytest.mark.parametrize("dealt_at", ["standard", "gold", "7-up"])
def test_a_history_of_another_game_gets_a_warning(cli, tmp_path, dealt_at):
    path = tmp_path / "history.csv"
    assert cli(f"simulate --shoes 4 --seed 1 --table {dealt_at} --history {path}").status == 0
    for table in ("gold", dealt_at):
        run = cli(f"system flat --replay {path} --trips 9 --workers 1 --table {table}")
        assert ("would not deal" in run.err) == (table != dealt_at)
