import re

import pytest
from babel.messages.pofile import read_po

import baccarat
from baccarat.cli.main import COMMANDS
from baccarat.i18n import _, all_true, number, prose
from tests.messages import CATALOGUES, SOURCE, messages_in


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)[sr]|%[sr]", text))


@pytest.fixture(scope="module")
def entries():
    found = []
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            found += [entry for entry in read_po(file) if entry.id]
    return found


def test_every_message_has_its_finnish_and_none_is_left_over(entries):
    translated = {entry.id for entry in entries if all(forms(entry.string)) and not entry.fuzzy}
    used = set(messages_in(SOURCE))
    assert used - translated == set()
    assert translated - used == set()


def test_no_message_is_translated_twice(entries):
    assert len(entries) == len({entry.id for entry in entries})


def test_translations_keep_their_placeholders(entries):
    for entry in entries:
        for english, finnish in zip(forms(entry.id), forms(entry.string), strict=True):
            assert placeholders(english) == placeholders(finnish), english


def test_the_compiled_catalogues_are_up_to_date(entries):
    with baccarat.language("fi"):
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


@pytest.mark.parametrize(
    ("setting", "word"),
    [
        ("fi_FI.UTF-8", "arvo"),
        ("Finnish_Finland", "arvo"),
        ("POSIX", "total"),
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
    assert [all_true("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (prose([]), prose(["{A}.", "B."])) == ("", "{A}. B.")


def test_a_figure_that_rounds_to_zero_has_no_sign():
    assert [number(x, 2, signed=True) for x in (-0.004, 0.004, -0.006)] == ["0.00", "0.00", "-0.01"]


def test_finnish_sentences_hold_no_table_key_and_no_library_english(cli, toml):
    assert "standard" not in cli("rules --lang fi").out + cli("play --lang fi").out
    sentence, _label, detail = cli("rules --lang fi --table", toml("a = ")).err.partition(
        "englanniksi"
    )
    assert ("Invalid" in sentence, "Invalid" in detail) == (False, True)
