import subprocess
import sys

import pytest


def test_total(cli):
    assert cli("total 5,8 --json").json["total"] == 3
    assert "5 + 8 = 13, and only the last digit counts: 3" in cli("total 5 8").out


def test_rules(cli):
    assert cli("rules --json").json["drawing"]["banker_draws_up_to"] == [
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        2,
        3,
    ]
    text = cli("rules --table ez").out
    assert "     6   ·    ·  ·  ·  ·  ·  ·  +  +  ·  ·" in text
    assert "40 to 1  Banker wins with a total of 7 in 3 cards" in text


def test_deal_as_json(cli):
    coup = cli("deal 2 2 3 4 5 --bet banker=11.11 --bet tie=1 --json").json
    assert coup["player"] == {"cards": ["2", "3", "5"], "total": 0}
    assert (coup["winner"], coup["natural"], coup["next"]) == ("banker", False, None)
    assert [step["action"] for step in coup["steps"]] == ["deal"] * 4 + ["draw", "stand"]
    assert [[bet[key] for key in ("bet", "stake", "status", "net")] for bet in coup["bets"]] == [
        ["banker", "11.11", "win", "10.55"],
        ["tie", "1.00", "lose", "-1.00"],
    ]


def test_json_keys_and_values_are_not_translated(cli):
    bet = cli("deal 2 2 3 4 5 --bet banker=10,50 --table ez --json --lang fi").json["bets"][0]
    assert (bet["bet"], bet["stake"], bet["status"], bet["net"]) == (
        "banker",
        "10.50",
        "win",
        "10.50",
    )


def test_an_unfinished_coup_is_explained_so_far(cli):
    command = "deal --player 2 3 9 --banker 5,6 --bet tie=5"
    coup = cli(command, "--json").json
    assert (coup["winner"], coup["next"], coup["bets"][0]["status"]) == (None, "banker", None)
    assert coup["chances"]["tie"] == 31 / 411
    text = cli(command).out
    assert "9 − 10 = −1; halved toward zero, 0; plus 3 is 3" in text
    assert "Banker has 1, so it draws" in text
    assert "Tie 7.54%" in text


def test_a_seed_repeats_a_deal(cli):
    assert cli("deal --seed 7").out == cli("deal --seed 7").out != cli("deal --seed 8").out


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("total Z", "“Z”"),
        ("total", "No cards"),
        ("deal 9 2 K 3 --bet bankr=5", "Did you mean “banker”"),
        ("deal 9 2 K 3 --bet banker", "no stake"),
        ("deal 9 2 K 3 --bet banker=-5", "“-5”"),
        ("deal 2 --bet banker=2000000", "limits"),
        ("deal --seed x", "“x” is not a whole number"),
        ("deal --table nowhere.toml", "no such file"),
        ("deal --lang sv", "'sv'"),
        ("deal --js", "--js"),
        ("dael", "Did you mean “deal”"),
        ("--lang fi deal", "Virhe"),
        ("roads BPX", "BPX"),
        ("play --bankroll -1", "“-1”"),
        ("total \x1b[2J", r"\x1b[2J"),
    ],
)
def test_bad_input_is_named(cli, command, named):
    run = cli(command)
    assert (run.status, run.out) == (2, "")
    assert named in run.err


def test_roads(cli, tmp_path):
    roads = cli("roads BBTPP --json --svg", tmp_path / "roads.svg").json
    assert (
        roads["big_road"][1].items()
        >= {"column": 0, "row": 1, "winner": "banker", "ties": 1}.items()
    )
    assert roads["big_eye_boy"] == [{"column": 0, "row": 0, "coup": 5, "colour": "red"}]
    assert roads["ask"]["player"]["big_eye_boy"] == "blue"
    assert (tmp_path / "roads.svg").read_text(encoding="utf-8").startswith("<svg")
    assert "B1 P" in cli("roads BBTPP").out


def test_a_bets_name_stays_text_in_the_terminal(cli, toml):
    bet = toml('name = "[bold]x[/] {0} :smile:"\n[[lines]]\nwhen = { cards = 4 }\npays = 1')
    assert "[bold]x[/] {0} :smile:" in cli("deal 9 2 K 3 --bet", f"{bet}=5").out


def test_deal_imports_nothing_heavy():
    script = (
        "import sys; from baccarat.cli.main import main; main(['deal', '2']); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert "baccarat.odds" in output.split()
    assert not {"numpy", "numba", "fastapi", "scipy", "jinja2"} & set(output.split())
    assert "baccarat.presentation.shapes" not in output.split()


def test_a_missing_extra_gets_its_install_command():
    script = (
        "import sys; sys.modules['numba'] = None; from baccarat.cli.main import main;"
        "sys.exit(main(['simulate', '--shoes', '1']))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 2
    assert 'pip install -e ".[sim]"' in run.stderr


def test_the_main_bets_go_by_their_finnish_names_too(cli):
    assert cli("deal 2 2 3 4 5 --bet Pankki=5 --json").json["bets"][0]["bet"] == "banker"
