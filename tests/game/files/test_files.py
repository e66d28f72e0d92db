from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat import BaccaratError, deal, load_bet, load_table
from baccarat.game.files.bet_format import CONDITIONS, build_bet
from baccarat.game.files.locating import CATALOGUE
from baccarat.game.table_bets import named_bets
from baccarat.game.words.bets import line_words
from tests.catalogue import ORDINARY_BETS
from tests.promises.kept import VERSION_1


def line(when='winner = "tie"', pays="8"):
    return f"[[lines]]\nwhen = {{ {when} }}\npays = {pays}\n"


@pytest.mark.parametrize("name", ORDINARY_BETS)
def test_a_built_in_bet_is_an_ordinary_file(name, toml):
    copy = toml((CATALOGUE / "bets" / f"{name}.toml").read_text(encoding="utf-8"))
    assert load_bet(copy) == load_bet(name)
    assert load_bet(name).name == name


def test_version_1_files_still_load():
    table = load_table(VERSION_1 / "table.toml")
    assert (table.decks, table.burn, table.cut_card, table.ending) == (6, 0, 26, "last")
    assert list(table.bets) == ["player", "banker", "tie", "either-pair", "royal"]
    assert table.bets["tie"].name == "tie-9"
    assert str(table.settle(deal("2 2 3 4 5"), "banker", "11.11").net) == "10.36"
    assert str(table.settle(deal("Qh 4s Kh 4d"), "royal", 10).net) == "750.00"
    assert str(table.settle(deal("Qh 4s Kd 4d"), "royal", 10).net) == "15.00"


def test_a_windows_file_reads_the_same(toml):
    path = toml("")
    path.write_bytes(line('winner = "Tie"', "0.1").replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_bet(path).lines[0].pays == Fraction(1, 10)


def test_a_file_as_people_type_it(toml):
    bet = load_bet(toml('version = "1"\ntitle = "Lucky\xa0👩\u200d💻"\n' + line(pays='"2.5"')))
    assert (bet.title, bet.lines[0].pays) == ("Lucky\xa0👩\u200d💻", 2.5)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("name = ", "not valid TOML"),
        ("x = " + "[" * 5000, "not valid TOML"),
        ("x = 1e9999999999999999999999", "not valid TOML"),
        ("#" * 100_001, "over 100000 bytes"),
        ("version = 4\n" + line(), "version “4”"),
        ('name = "x"', "needs 1 to 200"),
        (line() * 201, "needs 1 to 200"),
        ('name = "a\\u001b[2J"\n' + line(), "one line of text"),
        (
            line() + line('winer = "tie"'),
            "payline 2: when has no key “winer”. Did you mean “winner”",
        ),
        (line('winner = "dealer"'), "player, banker or tie"),
        (line("margin = 10"), "from 0 to 9"),
        (line("margin = true"), "from 0 to 9"),
        (line("margin = []"), "at least one"),
        (line("natural = 1"), "true or false"),
        (line('player_ranks = "K"'), "two ranks"),
        (line(""), "must be the last"),
        (line() + "commission = true", "between 0 and 1"),
        *((line(pays=p), "pays must be") for p in ("-1e8", "nan", "inf", "1e-7", '"x"', '"1:0"')),
    ],
    ids=lambda value: value[:30],
)
def test_bad_bet_files(toml, text, reason):
    with pytest.raises(BaccaratError, match=reason) as caught:
        load_bet(toml(text))
    assert "mine.toml" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("decks = 13", "from 1 to 12"),
        ('decks = "6"', "without quotes"),
        ("# nothing", "no settings"),
        ('side_bets = ["\\u0000.toml"]', "in quotes"),
        ("deks = 6", "Did you mean “decks”"),
        ("cut_card = 10", "could run out.*11 to 405"),
        ('cut_card = 11\nending = "one-more"', "could run out"),
        ("decks = 1\ncut_card = 42", "could run out"),
        ("burn = 403", "could run out"),
        ('burn = "lots"', "burn cannot be"),
        ("minimum = 10\nmaximum = 5", "minimum"),
        ("rounding = { unit = 0.001 }", "finer than a cent"),
        ("rounding = 1", "must be a TOML table"),
        ('side_bets = ["dragon-8"]', "Did you mean “dragon-7”"),
        ('side_bets = ["gone.toml"]', "no such file"),
        ("side_bets = [1]", "in quotes"),
    ],
)
def test_bad_table_files(toml, text, reason):
    with pytest.raises(BaccaratError, match=reason):
        load_table(toml(text))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BaccaratError, match="multiplier, no-commission, standard or tiger"):
        load_table("vip")


def test_two_different_bets_cannot_share_a_name(toml):
    with pytest.raises(BaccaratError, match="Two different bets"):
        named_bets(["banker", toml(line(), "banker")], load_table())


values = st.one_of(st.booleans(), st.integers(-1, 10), st.sampled_from(["tie", "red", "K Q", "x"]))


@given(st.dictionaries(st.sampled_from(list(CONDITIONS)), values | st.lists(values), max_size=2))
def test_any_condition_is_refused_or_can_be_put_in_words(when):
    try:
        bet = build_bet({"lines": [{"when": when, "pays": 1}]}, "any")
    except BaccaratError:
        return
    assert line_words(bet.lines[0])[0].isalnum()
