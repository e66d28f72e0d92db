"""Giving the Audit screen histories, mappings and bet files."""

import os
import threading

import pytest
from playwright.sync_api import expect

from baccarat.history import audit
from baccarat.web.service import audit as audit_service
from tests.web.histories import (
    EZ_PAYS,
    HISTORY,
    MANY_SHOES,
    ON_OWN_BET,
    OWN_BET,
)
from tests.web.page.audit_screen import NO_CLUE, drop, role, verdict
from tests.web.page.visitor import download, expect_refusal, press, settle, visit

ANIMALS = '[columns]\nwinner = "eka"\nignore = "toka"\n[codes]\nkissa = "P"\nkoira = "B"\n'


def drop_history(page):
    drop(page, {"<i>mine.csv": "player_cards,banker_cards,winner\n2 K 4,6 K,player\n"})
    return page.frame_locator(".report")


def test_a_file_dropped_anywhere_gets_its_report(page, tmp_path):
    visit(page, "learn")
    report = drop_history(page)
    expect(report.locator("h1")).to_have_text("Audit of <i>mine.csv")
    expect(report.locator("body")).to_have_css("margin", "0px")  # The policy lets its style in.
    assert "Audit of &lt;i&gt;mine.csv" in download(page, "Download report", tmp_path).read_text()
    (tmp_path / "large.csv").write_bytes(bytes(10_000_001))
    page.locator(".dropzone input").set_input_files(tmp_path / "large.csv")
    expect(page.locator(".complaint")).to_contain_text("over 10 MB")


def test_a_file_dropped_on_the_report_replaces_it(page, choose, tmp_path):
    choose(HISTORY.decode())
    expect(verdict(page, "faults")).to_be_visible()
    page.wait_for_selector(".report[style]", state="attached")
    (tmp_path / "next.csv").write_text(MANY_SHOES)
    box, session = verdict(page).bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "next.csv")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})
    expect(verdict(page)).to_contain_text("36 coups")


def test_an_edited_file_is_asked_for_again_and_keeps_its_settings(page, choose, tmp_path):
    choose(EZ_PAYS)
    press(page, "Check by that table")
    expect(verdict(page, "clean")).to_contain_text("36 coups")
    edited = EZ_PAYS + "Q 6,8 K,banker,banker,10,10\n"
    (tmp_path / "mine.csv").write_text(edited)
    os.utime(tmp_path / "mine.csv", (1, 1))
    page.get_by_text("Table rules and how").click()
    press(page, "Check again")
    expect(page.locator(".complaint")).to_contain_text("mine.csv has changed")
    expect(page.locator(".report")).to_have_count(0)
    choose(edited)
    expect(verdict(page, "clean")).to_contain_text("37 coups")


@pytest.fixture
def finish(monkeypatch):
    """Every audit waits until this is set."""
    finish = threading.Event()

    def held_up(*file, **options):
        finish.wait(30)
        return audit(*file, **options)

    monkeypatch.setattr(audit_service, "audit", held_up)
    yield finish
    finish.set()


def test_the_language_can_change_during_an_audit(page, choose, finish):
    with page.expect_request("**/audit?*"):
        choose(MANY_SHOES)
    page.get_by_label("Language").select_option(label="Suomi")
    settle(page)
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("Tarkastetaan")
    finish.set()
    expect(verdict(page)).to_contain_text("36 kierrosta")


def test_a_file_chosen_during_an_audit_is_the_one_reported(page, choose, finish):
    with page.expect_request("**/audit?*"):
        choose(HISTORY.decode())
    choose(MANY_SHOES, "next.csv")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("next.csv")
    finish.set()
    expect(verdict(page)).to_contain_text("36 coups")


def test_the_empty_screen_shows_a_history_and_offers_a_sample(page, choose):
    expect(page.locator(".history-example tbody tr").first).to_contain_text("9h Kd")
    press(page, "Try a sample with two faults")
    expect(verdict(page, "faults")).to_contain_text("2 faults")
    expect(page.locator(".history-example")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("board.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "board.png is a picture"),
        ("empty.csv", b"", "empty"),
        ("shopping.txt", b"milk\neggs\nbread\nbutter\n", ""),
        ("shopping.csv", b"item,qty\nmilk,2\neggs,12\nbread,1\nbutter,1\napples,6\n", ""),
    ],
    ids=["picture", "empty", "shopping", "shopping with numbers"],
)
def test_a_file_that_is_no_history_is_told_what_would_work(
    page, choose, faults, tmp_path, name, content, words
):
    choose(HISTORY.decode())
    expect(page.locator(".history-example")).to_be_hidden()
    expect(verdict(page)).to_be_visible()
    (tmp_path / name).write_bytes(content)
    page.locator(".dropzone input").set_input_files(tmp_path / name)
    expect(page.locator(".history-example")).to_be_visible()
    expect(page.locator(".complaint:not(:empty), .asking")).to_contain_text(words)
    expect_refusal(faults, 422)


def test_a_bet_file_is_taken_after_its_history_or_with_it(page, choose):
    choose(ON_OWN_BET)
    expect(verdict(page)).to_be_visible()
    press(page, "Read it this way")  # This must not give up the unknown bet's column.
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    choose(OWN_BET, "my-tie.toml")
    expect(verdict(page, "faults")).to_contain_text("1 fault")
    expect(role(page, "bet_my-tie")).to_have_value("bet_my-tie")
    page.reload()
    page.wait_for_selector(".dropzone")
    nameless = OWN_BET.partition("\n")[2]
    drop(page, {"my-tie.toml": nameless, "mine.csv": ON_OWN_BET})
    expect(verdict(page, "faults")).to_contain_text("1 fault")


def test_a_bad_bet_file_can_be_removed(page, choose, faults):
    drop(page, {"mine.csv": HISTORY.decode(), "bad.toml": OWN_BET.replace("winner", "winer")})
    expect(page.locator(".complaint")).to_contain_text("The bet file: ")
    expect_refusal(faults, 422)
    press(page, "Remove: bad.toml")
    expect(verdict(page)).to_be_visible()


def test_a_mapping_loaded_over_another_file_waits_for_its_own(page, choose, faults):
    choose(HISTORY.decode())
    expect(verdict(page)).to_be_visible()
    choose(ANIMALS, "animals.toml")
    expect(page.locator(".complaint")).to_contain_text("no column")
    expect_refusal(faults, 422)
    choose(NO_CLUE, "animals.csv")
    expect(verdict(page)).to_contain_text("12 coups")
    expect(page.locator(".attached")).to_contain_text("The mapping animals.toml is in use.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_mapping_dropped_with_its_file_is_used(page, choose, order):
    drop(page, dict([("animals.csv", NO_CLUE), ("animals.toml", ANIMALS)][::order]))
    expect(verdict(page)).to_contain_text("12 coups")


def test_two_histories_at_once_are_refused(page, choose):
    drop(page, {"one.csv": MANY_SHOES, "two.csv": EZ_PAYS})
    expect(page.locator("#notice")).to_contain_text("one history at a time")
    expect(page.locator(".report")).to_have_count(0)
