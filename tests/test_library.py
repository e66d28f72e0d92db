"""The library as a developer building on it meets it."""

import json
import tomllib
from decimal import Decimal
from fractions import Fraction
from importlib.metadata import version
from types import SimpleNamespace

import pandas
import pytest

import baccarat
from baccarat import BaccaratError
from baccarat.game.files.locating import CATALOGUE
from baccarat.history import audit, vectors
from baccarat.odds import analyse, expected_values, risk
from baccarat.roads import Roads
from baccarat.simulation import count, run_system, simulate
from baccarat.training import Trainer
from baccarat.web import verify
from tests.catalogue import ORDINARY_BETS
from tests.promises.kept import VERSION_1
from tests.promises.surface import ROOT, public_names, reachable_classes


def test_every_type_that_a_call_gives_or_raises_can_be_imported():
    raised = {cls for cls in vars(baccarat.errors).values() if isinstance(cls, type)}
    raised = {cls for cls in raised if issubclass(cls, BaccaratError)}
    public = list(public_names().values())
    assert [cls for cls in reachable_classes() | raised if cls not in public] == []


def test_there_is_one_version(cli):
    assert cli("--version").out == f"baccarat {baccarat.__version__}\n"
    assert baccarat.__version__ == version("baccarat")


def test_an_unknown_language_is_bad_input():
    with pytest.raises(BaccaratError, match="Unknown language “sv”"), baccarat.language("sv"):
        pass
    with pytest.raises(BaccaratError):
        baccarat.explain("9 2 K 3", lang="sv")


BY_ONE = {"name": "by-one", "lines": [{"when": {"winner": "banker", "margin": 1}, "pays": 12.5}]}


def test_a_bet_as_a_dict_is_the_bet_in_its_file(toml):
    text = 'name = "by-one"\n[[lines]]\nwhen = { winner = "banker", margin = 1 }\npays = 12.5'
    in_file = baccarat.load_bet(toml(text))
    assert baccarat.load_bet(BY_ONE) == in_file
    assert analyse([BY_ONE]) == analyse(BY_ONE) == analyse([in_file])
    assert baccarat.load_table().settle(baccarat.deal("K K 7 8"), BY_ONE, 2).net == 25
    assert expected_values([[16] + [4] * 9], BY_ONE).shape == (1, 1)


@pytest.mark.parametrize("name", ORDINARY_BETS)
def test_a_parsed_file_is_such_a_dict(name):
    document = tomllib.loads((CATALOGUE / f"bets/{name}.toml").read_text(encoding="utf-8"))
    before = repr(document)
    assert baccarat.load_bet(document | {"name": name}) == baccarat.load_bet(name)
    assert repr(document) == before


@pytest.mark.parametrize("pays", [0.95, "0.95", Decimal("0.95"), Fraction(19, 20), "19:20"])
def test_a_pay_is_exact_however_python_holds_it(pays):
    bet = baccarat.load_bet({"lines": ({"when": {"margin": (1, 2)}, "pays": pays},)})
    assert (bet.name, bet.lines[0].pays) == ("custom", Fraction(19, 20))


def test_a_table_as_a_dict_takes_bets_of_every_kind():
    side_bets = [BY_ONE, baccarat.load_bet("panda-8"), "big"]
    table = {"version": 1, "decks": 6, "tie": "tie-9", "side_bets": side_bets}
    game = baccarat.Game(table, seed=1)
    assert list(game.table.bets) == ["player", "banker", "tie", "by-one", "panda-8", "big"]
    assert analyse(table=table).decks == 6


@pytest.mark.parametrize(
    ("load", "given", "words"),
    [
        (baccarat.load_bet, {}, "needs 1 to 200"),
        (baccarat.load_bet, BY_ONE | {"version": 9}, "version “9”"),
        (baccarat.load_bet, BY_ONE | {"pay": 1}, "no key “pay”"),
        (
            baccarat.load_bet,
            {"lines": [{"when": {"margin": 1}, "pays": float("nan")}]},
            "pays must",
        ),
        (baccarat.load_bet, 5, "not a name, a path or a dict"),
        (baccarat.load_table, {"minimum": 0.5}, "is a float"),
        (baccarat.load_table, {"side_bets": [{"lines": []}]}, "side_bets: A bet needs"),
    ],
)
def test_a_bad_dict_is_bad_input(load, given, words):
    with pytest.raises(BaccaratError, match=words):
        load(given)


def drilled(folder):
    with Trainer(data=folder, seed=1) as trainer:
        trainer.answer(trainer.ask("banker"), "draw", 1)
        return SimpleNamespace(to_dict=trainer.to_dict().copy, to_rows=trainer.to_rows().copy)


def tampered(folder):
    record = json.loads((VERSION_1 / "shoe.json").read_bytes()) | {"seed": "another"}
    (folder / "shoe.json").write_text(json.dumps(record))
    return verify(folder / "shoe.json")


HISTORY = str(ROOT / "examples/history.csv")
RESULTS = {
    "deal 2 2 3 4 5": lambda _: baccarat.deal("2 2 3 4 5"),
    "deal 2 2 3": lambda _: baccarat.deal("2 2 3"),
    "deal 2 2 3 4 5 --bet banker=20 --bet tie=1": lambda _: baccarat.Game(cards="2 2 3 4 5").play(
        {"banker": 20, "tie": 1}
    ),
    "rules --table ez": lambda _: baccarat.load_table("ez"),
    "roads TBBPPPBPBB": lambda _: Roads("TBBPPPBPBB"),
    "odds --removal": lambda _: analyse(removal=True),
    "risk --bet tie=5 --coups 9": lambda _: risk({"tie": 5}, 9),
    "audit {history}": lambda _: audit(HISTORY),
    "vectors --bet big": lambda _: vectors(bets=["big"]),
    "verify {folder}/shoe.json": tampered,
    "train --progress --data {folder}": drilled,
    "simulate --shoes 64 --seed 1": lambda _: simulate(64, seed=1),
    "system flat --trips 64 --seed 1": lambda _: run_system("flat", trips=64, seed=1),
    "count tie --shoes 64 --trigger 4 --seed 1": lambda _: count("tie", 64, trigger=4, seed=1),
}


@pytest.mark.parametrize("command", RESULTS)
def test_a_result_is_its_json_and_its_rows_fill_a_data_frame(cli, tmp_path, command):
    result = RESULTS[command](tmp_path)
    words = [word.format(folder=tmp_path, history=HISTORY) for word in command.split()]
    printed, data = cli("", *words, "--json").json, result.to_dict()
    for document in (printed, data):
        document.pop("seconds", None)
    assert repr(data) == repr(printed)
    rows = result.to_rows()
    assert list(pandas.DataFrame(rows).columns) == list(rows[0]) == list(rows[-1])
    kinds = {type(value) for row in rows for value in row.values()}
    assert kinds <= {str, int, float, bool, Decimal, type(None)}


def test_the_rows_of_a_game_add_up_to_its_balance():
    game = baccarat.Game(seed=1)
    coups = [game.play({"banker": "11.11", "tie": 1} if n % 3 else {}) for n in range(30)]
    frame = pandas.DataFrame(row for settled in coups for row in settled.to_rows())
    assert (frame["coup"].nunique(), frame["net"].sum()) == (30, game.balance - 1000)
