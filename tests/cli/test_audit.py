import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from baccarat.history import audit
from baccarat.history.report.data import audit_data
from baccarat.history.report.page import STYLE, audit_html
from tests.history.histories import SAMPLES, as_workbook, audited, own_rows

MARKUP = "<script>alert(1)</script>[bold]\x1b]0;title\x07{0}"
WITH_MARKUP = (
    f"shoe,coup,player,banker,bet_{MARKUP},net\n" + f"{MARKUP},{MARKUP},{MARKUP},2 3,1,1\n" * 2
)
WITH_MARKUP += "".join(f"s,{number},9 K,2 3,,\n" for number in range(3, 90))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _value in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_terminal_shows_columns_skips_findings_and_the_verdict(cli):
    out = cli("audit", SAMPLES / "spreadsheet-fi.csv").out
    assert re.search(r"Panos jakaja +the stake on Banker", out)
    assert "Text above the header. (line 1)" in out
    assert re.search(r"Totals +not checked", out)
    out = cli("audit", SAMPLES / "faults.csv").out
    assert "line 7: The column “net” has 20.00, and it should be 19.00." in out
    assert out.splitlines()[-1].startswith("10 coups read, 7 faults found. Winners checked.")


def test_results_alone_are_not_called_clean(cli):
    assert "nothing could be checked" in cli("audit", SAMPLES / "results.txt").out
    assert cli("audit --json", SAMPLES / "results.txt").json["verdict"] == "unchecked"


def test_the_command_prints_what_the_library_gives(cli):
    path = SAMPLES / "faults.csv"
    assert cli("audit --json", path).json == audit_data(audit(path))


def test_a_files_text_stays_text(cli):
    out = cli("audit", stdin=WITH_MARKUP).out
    assert "[bold]\\x1b" in out
    assert not {"\x1b", "\x07"} & set(out + cli("roads -", stdin=WITH_MARKUP).err)
    page = Page(audit_html(audited(WITH_MARKUP, name=MARKUP)))
    assert "script" not in page.tags
    assert "<script>alert(1)</script>" in page.text


@pytest.mark.parametrize(("lang", "word"), [("en", "Big road"), ("fi", "Tilastot")])
def test_the_report_stands_alone_with_charts_and_roads(cli, tmp_path, lang, word):
    path = tmp_path / "report.html"
    run = cli(f"audit --lang {lang} --report", path, SAMPLES / "faults.csv")
    html = path.read_text(encoding="utf-8")
    page = Page(html)
    assert (run.status, page.tags.count("svg"), word in page.text) == (1, 4, True)
    assert not page.attributes & {"style", "src", "href"}
    assert re.findall("<style>(.*?)</style>", html, re.DOTALL) == [STYLE]


@pytest.mark.parametrize("command", ["audit --report", "roads --svg"])
def test_the_history_is_never_overwritten(cli, tmp_path, command):
    history = shutil.copy(SAMPLES / "clean.csv", tmp_path / "log.csv")
    (tmp_path / "link").hardlink_to(history)
    for target in (history, tmp_path / "link"):
        assert cli(command, target, history).status == 2
    assert history.read_bytes() == (SAMPLES / "clean.csv").read_bytes()


def test_progress_reaches_the_files_size():
    calls, path = [], SAMPLES / "clean.csv"
    audit(path, progress=lambda *call: calls.append(call))
    assert calls[-1] == (path.stat().st_size,) * 2


def test_one_sheet_can_be_chosen(cli):
    book = as_workbook(May=own_rows()[:5], June=own_rows()[:7])
    assert cli("audit --json", stdin=book).json["coups"] == 12
    assert cli("audit --json --sheet june", stdin=book).json["coups"] == 7
    assert "May" in cli("audit --sheet July", stdin=book).err


@pytest.mark.parametrize("table", ["standard", "ez", "tiger"])
def test_the_history_of_play_audits_clean(cli, tmp_path, table):
    path = tmp_path / "play.csv"
    for _evening in range(2):
        cli(f"play --seed 1 --table {table} --history", path, stdin="banker 11.11 tie 1\n" * 12)
    result = audit(path)
    assert (result.verdict, result.shoes, result.checked["payout"]) == ("clean", 2, 24)


def test_the_history_of_simulate_audits_clean(cli, tmp_path):
    path = tmp_path / "simulated.csv"
    bets = "--bet banker --bet dragon-7 --bet perfect-pair"
    run = cli(f"simulate --shoes 20 --seed 1 --workers 1 {bets} --json --history", path)
    result = audit(path)
    assert (result.verdict, result.shoes, result.coups) == ("clean", 20, run.json["coups"])
    assert result.checked["payout"] == result.coups


def winners(run):
    return "".join(bead["winner"][0] for bead in run.json["bead_plate"]).upper()


def test_roads_of_a_file_show_the_latest_shoe_or_the_chosen_one(cli):
    path = SAMPLES / "markers.json"
    latest = cli("roads --json", path)
    assert (winners(latest), "--shoe" in latest.err) == ("PBBT", True)
    assert winners(cli("roads --json --shoe s1", path)) == "PBTB"
    assert winners(cli("roads --json --shoe 1", path)) == "PBTB"
    assert "s1 or s2" in cli("roads --shoe 3", path).err


def test_roads_follow_the_cards_and_mark_pairs(cli):
    run = cli("roads - --json", stdin="player,banker,winner\n4 4,2 3,B\n")
    (bead,) = run.json["bead_plate"]
    assert (bead["winner"], bead["player_pair"], bead["banker_pair"]) == ("player", True, False)


def test_roads_take_codes_and_name_a_missing_file(cli):
    assert winners(cli("roads 1,0,2 --json --codes 0=P,1=B,2=T")) == "BPT"
    assert "no such file" in cli("roads missing.csv").err
    assert "not a result" in cli("roads BBX").err


def test_writing_a_history_and_drawing_roads_load_no_heavy_library():
    code = (
        "import sys, baccarat.history.writer; from baccarat.cli.main import main\n"
        f"main(['roads', 'BBP']); main(['roads', {str(SAMPLES / 'clean.csv')!r}])\n"
        "sys.exit(bool({'numpy', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
