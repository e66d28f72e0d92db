"""A kill or a full disk during an import, and a full disk during an export.

A limit on the size of files makes the system fail a chosen write, or kill the process at it.
"""

import json
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from baccarat.web.service import exams
from tests.web.devices import Device, rows_in

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
SCRIPT = """
import resource, signal, sys
from baccarat import load_table
from baccarat.errors import StorageError
from baccarat.web.app_state import AppState
from baccarat.web.service.data import export_data, import_data

folder, largest, action, *tokens = sys.argv[1:]
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if action == "die" else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(largest), int(largest)))
app_state = AppState(folder, load_table())
if action != "export":
    try:
        import_data(app_state, sys.stdin.buffer.read())
    except StorageError:
        print("refused")
document = export_data(app_state, tokens)
print(len(document["tables"]), len(document["learners"]))
"""


def limited(device, largest, action, file=b"", tokens=()):
    command = [sys.executable, "-B", "-c", SCRIPT, device.folder, str(largest), action, *tokens]
    return subprocess.run(command, input=file, stdout=subprocess.PIPE)


def grow(device, database):
    """Pad a database so that only its new rows pass the file size limit. Return its size."""
    part = device.app_state.store if database == "tables" else device.app_state.progress
    with part.transaction() as sql:
        sql.execute("CREATE TABLE ballast AS SELECT zeroblob(500000)")
    return Path(device.folder, f"{database}.sqlite3").stat().st_size


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """The export holds enough to make both databases grow."""
    with closing(Device(tmp_path_factory.mktemp("played"))) as device:
        for _table in range(20):
            device.open("standard")
        for number in range(3):
            exams.start_exam(device.app_state, learner=f"Learner {number}")
        return device.export()


@pytest.mark.parametrize("database", ["tables", "training"])
@pytest.mark.parametrize("action", ["die", "fail"])
def test_an_import_that_stops_in_either_database_leaves_both_as_they_were(
    phone, file, database, action
):
    size = grow(phone, database)
    before, tokens = rows_in(phone.folder), [table["token"] for table in json.loads(file)["tables"]]
    run = limited(phone, size, action, file, tokens)
    if action == "die":
        assert run.returncode == -signal.SIGXFSZ
        # The tables are written first, so they are on disk by now and must be rolled back.
        written = json.loads(file)["tables"][0]["rules"][:40].encode()
        assert database == "tables" or written in (phone.folder / "tables.sqlite3").read_bytes()
    else:
        assert run.stdout.split() == [b"refused", b"0", b"1"]
    phone.restart()
    assert rows_in(phone.folder) == before
    assert phone.take(file)["tokens"] == tokens


def test_an_export_needs_no_room_on_the_disk(laptop):
    laptop.deal(laptop.open("standard"), banker="10")
    laptop.answer("Anna")
    assert limited(laptop, 0, "export", tokens=laptop.tokens).stdout.split() == [b"1", b"2"]
