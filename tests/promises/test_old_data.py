"""Old data folders and exports open whole, and what came both ways is there once."""

import json
import shutil
from contextlib import ExitStack, closing

import pytest

from baccarat.web import verify
from baccarat.web.service import scorecard, table, training
from tests.promises.kept import FIRST_RELEASE, VERSION_1, VERSION_2, VERSION_3, VERSION_4, VERSION_5
from tests.web.devices import Device, outcomes, rows_in

EXPORT = (FIRST_RELEASE / "export.json").read_bytes()
TOKEN = json.loads(EXPORT)["tables"][0]["token"]
SHOWN = json.loads((FIRST_RELEASE / "shown.json").read_bytes())


@pytest.fixture
def device(tmp_path):
    """Makes one, with a copy of a folder's databases or with none."""
    with ExitStack() as stack:

        def make(name, old=None):
            (tmp_path / name).mkdir()
            for path in old.glob("*.sqlite3") if old else ():
                shutil.copy(path, tmp_path / name)
            return stack.enter_context(closing(Device(tmp_path / name)))

        yield make


def history(device, token):
    return "".join(table.download_history(device.app_state, token))


def assert_whole(device):
    figures = ("bankroll", "balance", "coups", "top_ups")
    assert [device.table(TOKEN)[key] for key in figures] == [SHOWN["table"][key] for key in figures]
    assert history(device, TOKEN) == SHOWN["history"]
    assert all(
        verify(table.download_record(device.app_state, TOKEN, n)).verified for n in (1, 2, 3)
    )
    assert training.list_learners(device.app_state)["learners"] == SHOWN["learners"]
    assert {name: device.scores(name) for name in SHOWN["scores"]} == SHOWN["scores"]


def test_the_first_releases_folder_opens_whole_and_its_own_export_adds_nothing(device):
    upgraded = device("upgraded", FIRST_RELEASE)
    assert_whole(upgraded)
    before = rows_in(upgraded.folder)
    assert outcomes(upgraded.take(EXPORT)) == ["already_here"]
    assert rows_in(upgraded.folder) == before


def test_the_first_releases_export_opens_whole_and_its_folder_adds_nothing(device):
    new, upgraded = device("new"), device("upgraded", FIRST_RELEASE)
    upgraded.tokens = [TOKEN]
    for file in (EXPORT, upgraded.export()):
        new.take(file)
        assert_whole(new)
    assert new.tokens == [TOKEN]


def test_version_1_databases_can_be_exported_and_imported(device):
    new, upgraded = device("new"), device("upgraded", VERSION_1)
    upgraded.tokens = ["version-1"]
    new.take(upgraded.export())
    assert history(new, "version-1") == (VERSION_1 / "history.csv").read_text()
    assert new.scores() == upgraded.scores() != []


@pytest.mark.parametrize("old", [VERSION_3, VERSION_4], ids=["3", "4"])
def test_a_scorecard_opens_whole_from_an_old_database_and_from_its_export(device, old):
    new, upgraded = device("new"), device("upgraded", old)
    export = (VERSION_3 / "export.json").read_bytes()
    for one, outcome in (new, "added"), (upgraded, "already_here"):
        assert one.take(export)["scorecards"] == [{"token": "version-3", "outcome": outcome}]
        rows = "".join(scorecard.download_scorecard(one.app_state, "version-3"))
        assert rows == (VERSION_3 / "scorecard.csv").read_text("utf-8")
        assert one.scorecard("version-3")["pending"] == ["4"]
    # The last change was a correction of the first coup.
    assert upgraded.press("version-3", action="undo")["coups"][0]["winner"] == "banker"


def test_a_table_with_multipliers_opens_whole_from_its_database_and_from_its_export(device):
    new, opened = device("new"), device("opened", VERSION_5)
    record = json.loads((VERSION_2 / "shoe.json").read_bytes())
    for one, outcome in (new, "added"), (opened, "already_here"):
        assert outcomes(one.take((VERSION_4 / "export.json").read_bytes())) == [outcome]
        assert one.table("version-5")["balance"] == "1065.66"
        assert history(one, "version-5") == (VERSION_5 / "history.csv").read_text()
        assert table.download_record(one.app_state, "version-5", 1) == record
