import json
import re
import threading
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from baccarat.history import audit
from baccarat.history.report.page import audit_html
from baccarat.web.service import audit as audit_service
from tests.web.histories import (
    EZ_PAYS,
    HISTORY,
    LEFT_OVER,
    MANY_SHOES,
    ON_OWN_BET,
    OWN_BET,
    UNKNOWN_WORD,
)
from tests.web.servers import ok, served


def send(api, text, **params):
    return api.post("/audit", params=params, content=text)


def test_an_upload_gets_the_commands_report(api, cli, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(HISTORY)
    answer = ok(api.post("/audit", params={"name": str(path), "table": "ez"}, content=HISTORY))
    assert answer["audit"] == cli("audit --table ez --json", path).json
    assert [finding["kind"] for finding in answer["audit"]["findings"]] == ["winner"]
    assert answer["html"] == audit_html(audit(path, table="ez", name=str(path)))


def test_an_upload_takes_the_commands_options(api):
    options = {"column": "winner=x", "code": ["0=P", "1=B", "2=T"], "encoding": "utf-16"}
    content = "x,y\n0,5\n1,5\n2,5\n".encode("utf-16")
    assert ok(api.post("/audit", params=options, content=content))["audit"]["coups"] == 3
    assert api.post("/audit", params={"code": ["0=P", "0=B"]}, content=content).status_code == 422


def test_audits_run_one_at_a_time(api, monkeypatch):
    started, finish = threading.Event(), threading.Event()

    def held_up(*file, **options):
        started.set()
        finish.wait(30)
        return audit(*file, **options)

    monkeypatch.setattr(audit_service, "audit", held_up)
    first = threading.Thread(target=api.post, args=["/audit"], kwargs={"content": HISTORY})
    first.start()
    started.wait(30)
    assert api.post("/audit", content=HISTORY).status_code == 429
    finish.set()
    first.join()
    assert api.post("/audit", content=HISTORY).status_code == 200


def test_a_question_comes_with_answers_that_can_be_sent_back(api):
    refusal = send(api, UNKNOWN_WORD)
    assert (refusal.status_code, refusal.json()["code"]) == (422, "bad_input")
    question = refusal.json()["question"]
    assert question["words"] == ["d"]
    [column] = question["preview"]["columns"]
    assert (column["name"], column["label"], column["role"]) == ("winner",) * 3
    assert {"word": "d", "usual": None} in column["words"]
    assert question["preview"]["roles"]["bet_tie"] == "the stake on Tie"
    for answer in question["answers"]:
        ok(send(api, UNKNOWN_WORD, mapping=json.dumps(answer)))


def test_a_column_without_a_name_of_its_own_is_labelled_by_number(api):
    preview = ok(send(api, 'winner,x,x,"a,b"\n' + "B,q,q,q\nP,q,q,q\n" * 5))["preview"]
    assert [column["label"] for column in preview["columns"]] == ["winner", "2", "3", "4"]


def test_a_later_mapping_overrides_an_earlier_and_the_result_can_be_saved(api):
    found = ok(send(api, UNKNOWN_WORD, mapping=['codes.d = "void"', '{"codes": {"d": "T"}}']))
    assert found["audit"]["mapping"]["codes"] == {"d": "tie"}
    assert tomllib.loads(found["mapping_file"]) == found["audit"]["mapping"]
    assert ok(send(api, UNKNOWN_WORD, mapping=found["mapping_file"]))["audit"] == found["audit"]


@pytest.mark.parametrize(
    "text",
    ["", "{", "luck = 1", "columns = 3", '{"codes": {"\\ud800": "P"}}', '{"a":' * 3000],
    ids=range(6),
)
def test_a_bad_mapping_is_refused(api, text):
    refusal = send(api, HISTORY, mapping=text)
    assert refusal.status_code == 422
    assert refusal.json()["message"].startswith("The mapping: ")


def test_a_mapping_is_never_a_path(api, tmp_path):
    (tmp_path / "mine.toml").write_text('codes.d = "tie"')
    assert "TOML" in send(api, UNKNOWN_WORD, mapping=str(tmp_path / "mine.toml")).json()["message"]


@pytest.mark.parametrize("encoding", ["utf-7", "unicode_escape", "rot13", "idna", "\0"])
def test_a_codec_that_is_no_character_set_is_refused(api, encoding):
    assert send(api, b"winner,+2AA-\nB,1\n", encoding=encoding).status_code == 422


@pytest.mark.parametrize(
    "text", [UNKNOWN_WORD, LEFT_OVER, MANY_SHOES, EZ_PAYS, bytes(range(9)) * 9], ids=range(5)
)
def test_options_are_named_unless_that_is_turned_off(api, text):
    option = re.compile(r" --[a-z-]++(?!:)")  # With a colon, it is a variable in the report's CSS.
    assert not option.search(send(api, text, name_options=False).text)
    assert option.search(send(api, text).text)


def test_a_table_that_explains_the_payouts_is_named(api):
    def better(text, table="standard", try_tables=True):
        return ok(send(api, text, table=table, try_tables=try_tables))["better_table"]

    overpaid = "Q 5,9 J,banker,banker,10,70\n"
    assert better(EZ_PAYS) == {"name": "ez", "explained": 24, "payout_faults": 24}
    assert better(EZ_PAYS + overpaid) == {"name": "ez", "explained": 24, "payout_faults": 25}
    assert better(EZ_PAYS + overpaid * 24) is None
    assert better(EZ_PAYS, table="ez") is None
    assert better(EZ_PAYS, try_tables=False) is None


def test_a_question_repeats_what_it_was_told(api):
    refusal = send(api, UNKNOWN_WORD, mapping='codes.x = "void"', code="y=T", encoding="utf-8")
    given = refusal.json()["question"]["given"]
    assert (given["codes"], given["encoding"]) == ({"x": "void", "y": "tie"}, "utf-8")


def test_a_preview_has_its_words_as_codes_spell_them(api):
    [column] = ok(send(api, "winner\n" + "Banker\nP\nBANKER\n" * 4))["preview"]["columns"]
    assert column["words"] == [
        {"word": "banker", "usual": "banker"},
        {"word": "p", "usual": "player"},
    ]


def test_a_bet_file_lets_its_payouts_be_checked(api):
    assert ok(send(api, ON_OWN_BET))["audit"]["checked"]["payout"] == 0
    found = ok(send(api, ON_OWN_BET, bet=OWN_BET, try_tables=True))
    assert [(f["record"], f["kind"]) for f in found["audit"]["findings"]] == [(13, "payout")]
    assert found["preview"]["columns"][3]["role"] == "bet_my-tie"
    assert found["preview"]["roles"]["bet_my-tie"] == "the stake on My Tie"


def test_a_bet_is_never_a_path_and_has_the_labs_limits(api, tmp_path):
    (tmp_path / "mine.toml").write_text(OWN_BET)
    for bet, words in [
        (str(tmp_path / "mine.toml"), "The bet file: This is not valid TOML"),
        ("tie", "The bet file: This is not valid TOML"),
        (OWN_BET + "#" * 5_000, "at most 5,000 characters"),
        ([OWN_BET] * 5, "At most 4 bets"),
    ]:
        refusal = send(api, ON_OWN_BET, bet=bet)
        assert refusal.status_code == 422
        assert words in refusal.json()["message"]


def test_a_mapping_of_every_column_of_a_wide_sheet_fits_the_address(tmp_path):
    notes = [f"{'备注' * 30}{number}" for number in range(999)]
    sheet = ",".join(["winner", *notes]) + "\n" + "".join(f"{w}{',' * 999}\n" for w in "BPPBT")
    mapping = {"columns": {"winner": "winner", "ignore": notes}}
    query = urlencode({"mapping": json.dumps(mapping, ensure_ascii=False), "encoding": "utf-8"})
    # httpx takes no address this long.
    with (
        served(tmp_path) as (_process, address),
        closing(HTTPConnection(address.removeprefix("http://"))) as connection,
    ):
        connection.request("POST", f"/api/v1/audit?{query}", sheet.encode())
        response = connection.getresponse()
        answer = json.load(response)
    assert response.status == 200, answer["message"]
    assert answer["audit"]["coups"] == 5
