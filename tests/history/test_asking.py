"""Questions, their answers, and keeping an answer as a mapping."""

import json
import shlex

import pytest

from baccarat import BaccaratError
from baccarat.history import Ambiguity
from tests.history.histories import as_csv, audited, found, own_rows, played
from tests.history.invented import invent
from tests.promises.kept import VERSION_1

CODED = [
    {"when": n, "winner": "210"["pbt".index(s.coup.winner[0])]} for n, s in enumerate(played())
]
TWO_LISTS = {
    "morning": [{"winner": s.coup.winner} for s in played()[:30]],
    "evening": [{"result": s.coup.winner} for s in played()[30:50]],
}
QUESTIONS = {
    "codes": as_csv(CODED),
    "two winners": as_csv(
        {"winner": a.coup.winner, "result": b.coup.winner}
        for a, b in zip(played(), played()[1:], strict=False)
    ),
    "a late word": "winner\n" + "banker\nplayer\n" * 400 + "remis\n",
    "two lists": json.dumps(TWO_LISTS),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_option_that_a_question_offers_works(cli, name):
    asked = cli("audit -", stdin=QUESTIONS[name].encode())
    assert (asked.status, asked.out) == (2, "")
    offers = [line for line in asked.err.splitlines() if line.startswith("  --")]
    assert offers
    for offer in offers:
        answered = cli("audit - --json", *shlex.split(offer), stdin=QUESTIONS[name].encode())
        assert answered.json["coups"] >= 20


def test_a_question_shows_rows_and_the_unknown_words():
    with pytest.raises(Ambiguity) as asked:
        audited(CODED)
    question = asked.value.to_dict()
    assert sorted(question["words"]) == ["0", "1", "2"]
    assert question["preview"]["rows"][0] == ["0", CODED[0]["winner"]]
    assert audited(CODED, mapping=asked.value.answers[0]).coups == len(CODED)


def test_a_saved_mapping_reads_a_file_that_is_too_short_to_prove_itself(tmp_path):
    words = {"player": "azul", "banker": "rojo", "tie": "verde"}
    rows = [
        {"uno": r["player_cards"], "dos": r["banker_cards"], "tres": words[r["winner"]]}
        for r in own_rows()
    ]
    audited(rows).save_mapping(tmp_path / "feed.toml")
    short = [rows[0], rows[1] | {"tres": "verde"}]
    with pytest.raises(Ambiguity):
        audited(short)
    result = audited(short, mapping=tmp_path / "feed.toml")
    assert found(result) == [(2, "winner")]
    assert not result.findings[0].inferred


@pytest.mark.parametrize("seed", range(40))
def test_a_file_reads_the_same_through_its_own_mapping(seed):
    content = invent(seed, share=0.01).content
    try:
        first = audited(content)
    except Ambiguity as question:
        first = audited(content, mapping=question.answers[0])
    again = audited(content, mapping=first.mapping)
    assert (again.coups, found(again), again.checked) == (first.coups, found(first), first.checked)


def test_options_go_before_a_mapping():
    rows = [{"mine": "player", "theirs": "banker"}] * 3
    result = audited(rows, mapping={"columns": {"winner": "mine"}}, columns={"winner": "theirs"})
    assert [column.role for column in result.columns] == ["ignore", "winner"]


def test_a_mapping_of_version_1_opens():
    rows = [["a", "b", "c", "d", "e"], ["9", "K", "2 3", "1", "x"], ["2", "3", "9 K", "1", "y"]]
    assert found(audited(rows, mapping=VERSION_1 / "mapping.toml")) == [(2, "winner")]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"version": 99}, "version"),
        ({"colums": {}}, "colums"),
        ({"columns": {"loser": "a"}}, "loser"),
        ({"columns": {"winner": "missing"}}, "missing"),
        ({"columns": 3}, "columns="),
        ({"codes": {"0": "maybe"}}, "maybe"),
    ],
)
def test_a_bad_mapping_names_its_cause(mapping, cause):
    with pytest.raises(BaccaratError, match=cause):
        audited(own_rows(), mapping=mapping)


def test_a_mapping_never_replaces_the_history(cli, tmp_path):
    (path := tmp_path / "log.csv").write_text(text := as_csv(own_rows()))
    for command in ("audit", "convert", "roads"):
        assert cli(command, path, "--save-mapping", path).status == 2
    assert path.read_text() == text
