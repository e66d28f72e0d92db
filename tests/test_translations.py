import os
import re
import shutil
import subprocess
import sys

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from rich.cells import cell_len

import baccarat
from baccarat.cli.main import COMMANDS
from baccarat.i18n import _, join_conditions, number, prose
from tests.messages import FOLDERS, SOURCE, messages_in


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)[sr]|%[sr]", text))


@pytest.fixture(scope="module", params=sorted(p.name for p in FOLDERS.iterdir() if p.is_dir()))
def code(request):
    return request.param


@pytest.fixture(scope="module")
def entries(code):
    found = []
    for path in FOLDERS.glob(f"{code}/LC_MESSAGES/*.po"):
        with path.open("rb") as file:
            found += [entry for entry in read_po(file) if entry.id]
    return found


def test_every_message_is_translated_and_none_is_left_over(entries):
    translated = {entry.id for entry in entries if all(forms(entry.string)) and not entry.fuzzy}
    used = set(messages_in(SOURCE))
    assert used - translated == set()
    assert translated - used == set()


def test_no_message_is_translated_twice(entries):
    assert len(entries) == len({entry.id for entry in entries})


def test_translations_keep_their_placeholders(entries):
    for entry in entries:
        # A language with only one plural form translates just the English plural.
        for english, own in zip(forms(entry.id)[::-1], forms(entry.string)[::-1], strict=False):
            assert placeholders(english) == placeholders(own), english


def test_the_compiled_catalogues_are_up_to_date(entries, code):
    with baccarat.language(code):
        assert [e.id for e in entries if not e.pluralizable and _(e.id) != e.string] == []


def test_a_bet_keeps_its_own_titles_and_only_a_built_in_one_is_translated():
    lines = [{"when": {"winner": "tie"}, "pays": 8}]
    own = baccarat.load_bet({"name": "tie", "title": {"en": "Tie", "fi": "Tasan"}, "lines": lines})
    mine = baccarat.load_bet({"name": "mine", "title": "Draw", "lines": lines})
    with baccarat.language("fi"):
        titles = [bet.title for bet in (own, mine, baccarat.load_bet("big"))]
    assert titles == ["Tasan", "Draw", "Iso"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_in_the_chosen_language(cli, command):
    assert cli(f"{command} --help").out.startswith("usage: baccarat")
    assert cli(f"{command} --help --lang fi").out.startswith("käyttö: baccarat")
    assert cli(f"{command} --help --lang zh").out.startswith("用法：baccarat")


@pytest.mark.parametrize(
    ("setting", "word"),
    [
        ("fi_FI.UTF-8", "arvo"),
        ("Finnish_Finland", "arvo"),
        ("POSIX", "total"),
        ("zh_CN.UTF-8", "点数"),
        ("Chinese (Simplified)_China", "点数"),
        ("fil_PH", "total"),
        ("sv_FI", "total"),
    ],
)
def test_the_language_comes_from_the_locale(cli, monkeypatch, setting, word):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", setting)
    assert word in cli("total 5 8").out


def test_errors_are_in_finnish(cli):
    assert cli("deal Z --lang fi").err.startswith("Virhe: ”Z” ei ole kortti")
    assert "tuntemattomia" in cli("rules --loud --lang fi").err


def test_clauses_and_sentences_are_joined():
    assert [join_conditions("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (prose([]), prose(["{A}.", "B."])) == ("", "{A}. B.")


def test_a_figure_that_rounds_to_zero_has_no_sign():
    assert [number(x, 2, signed=True) for x in (-0.004, 0.004, -0.006)] == ["0.00", "0.00", "-0.01"]


def test_finnish_sentences_hold_no_table_key_and_no_library_english(cli, toml):
    assert "standard" not in cli("rules --lang fi").out + cli("play --lang fi").out
    sentence, _label, detail = cli("rules --lang fi --table", toml("a = ")).err.partition(
        "englanniksi"
    )
    assert ("Invalid" in sentence, "Invalid" in detail) == (False, True)


def test_chinese_is_typed_in_words_or_by_the_english_keys(cli):
    out = cli("play --seed 1 --lang zh", stdin="庄100，闲 5\nb 7\n退出\nb 1\n").out
    assert "共下注112.00" in out
    assert "[d 补牌 · s 不补]" in cli("train banker --lang zh", stdin="q\n").out


def test_chinese_columns_line_up(cli):
    def starts(text, mark):
        return {cell_len(line[: line.index(mark)]) for line in text.splitlines() if mark in line}

    helped = cli("deal --help --lang zh").out
    assert starts(helped, "闲的牌") == starts(helped, "显示本帮助") != set()
    dealt = cli("deal 9 2 K 3 --lang zh").out
    assert starts(dealt, "庄：") == {28}
    beads = cli("roads BBBBBBP --lang zh").out.splitlines()
    assert starts(beads[1], "闲") == starts(beads[2], "·")


FOURTH = """
import baccarat
from baccarat.cli.main import main
from baccarat.web.app import _page
from baccarat.web.middleware import _preferred_language

main(["play", "--seed", "1"])
with baccarat.language(_preferred_language("de-AT", "en")):
    print(baccarat.load_bet("big").title, _page().routes[-1].endpoint()["languages"])
"""


def test_another_language_is_one_folder(tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "baccarat")
    german = Catalog("de")
    for english, own in {"Banker": "Bank", "banker": "bank", "Big": "Groß"}.items():
        german.add(english, own)
    (copy / "locale/de/LC_MESSAGES").mkdir(parents=True)
    with (copy / "locale/de/LC_MESSAGES/game.mo").open("wb") as file:
        write_mo(file, german)
    out = subprocess.run(
        [sys.executable, "-c", FOURTH],
        input="bank 10,50\n",
        env=os.environ | {"LANGUAGE": "de_DE", "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    for words in ("1.000,00", "10,50 on Bank ", "Groß", "'name': 'Deutsch'"):
        assert words in out
