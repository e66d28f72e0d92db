import csv

import pytest

HOSTILE = 'name = "=1+1<script>&"\n[[lines]]\nwhen = { cards = 4 }\npays = 1.5'


def test_json(cli):
    odds = cli("odds --removal --json").json
    assert odds["total_ways"] == "4998398275503360"
    assert odds["outcomes"]["tie"]["ways"] == "475627426473216"
    pair = odds["bets"]["player-pair"]
    assert (pair["expected_value"], pair["hit_rate"], pair["removal"]) == (
        "-43/415",
        31 / 415,
        [0] * 10,
    )
    assert [(line["pays"], line["break_even"]) for line in pair["lines"]] == [
        ("11", "384/31"),
        ("-1", None),
    ]


def test_counts_and_removed_cards_agree(cli):
    by_counts = cli("odds --json --counts 127,32,32,32,31,32,32,32,32,32")
    assert by_counts.json["outcomes"] == cli("odds --json --remove K,4").json["outcomes"]
    assert "player-pair is not priced" in by_counts.err


def test_for_people(cli):
    assert "1.0579%" in cli("odds").out
    assert "1,0183\xa0%" in cli("odds --table ez --lang fi").out
    assert "+0.53782" in cli("odds --bet dragon-7 --removal").out
    assert "4,826,809" in cli("odds --decks infinite --all").out


@pytest.mark.parametrize(
    "options", ["--counts -1,4,4,4,4,4,4,4,4,4", "--counts 1.5", "--decks 13", "--report sheet.pdf"]
)
def test_bad_input(cli, options):
    run = cli(f"odds {options}")
    assert (run.status, run.out) == (2, "")
    assert options.split()[1].split(",")[0] in run.err


def test_the_html_par_sheet(cli, toml, tmp_path):
    cli("odds --bet dragon-7 --bet", toml(HOSTILE), "--report", tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert "=1+1&lt;script&gt;&amp;" in page
    assert not any(word in page for word in ("<script", "src=", "href="))
    assert all(figure in page for figure in ("7.6113%", "112,633,011,329,024", "+0.53782</text>"))


def test_the_csv_par_sheet(cli, toml, tmp_path):
    cli("odds --bet", toml(HOSTILE), "--report", tmp_path / "sheet.CSV")
    rows = list(csv.DictReader((tmp_path / "sheet.CSV").read_text(encoding="utf-8").splitlines()))
    assert [(row["bet"], row["pays"]) for row in rows] == [
        ("'=1+1<script>&", p) for p in ("1.5", "-1.0")
    ]
    assert sum(int(row["ways"]) for row in rows) == 4998398275503360
    assert float(rows[0]["house_edge"]) == pytest.approx(0.052829, abs=1e-6)


def test_a_par_sheet_replaces_only_a_par_sheet(cli, tmp_path):
    sheet, history = tmp_path / "sheet.csv", tmp_path / "history.csv"
    cli("play --history", history, stdin="w\n")
    kept = history.read_bytes()
    statuses = [cli("odds --bet tie --report", path).status for path in (sheet, sheet, history)]
    assert (statuses, history.read_bytes()) == ([0, 0, 2], kept)


def test_a_payline_that_never_applies_is_pointed_out(cli, toml):
    shadowed = '\n[[lines]]\nwhen = { natural = true }\npays = "7:6"'
    run = cli("odds --bet", toml(HOSTILE + shadowed))
    assert "payline 2 never applies" in run.err
    assert "7 to 6" in run.out
