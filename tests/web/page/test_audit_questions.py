"""The questions that the Audit screen asks about a file that it cannot read for certain."""

import pytest
from playwright.sync_api import expect

from baccarat.history import Ambiguity, audit
from tests.web.histories import (
    UNKNOWN_WORD,
)
from tests.web.page.audit_screen import NO_CLUE, asked, role, saved_mapping, verdict
from tests.web.page.visitor import AXE, PHONE, SMALL_PHONE, download, expect_refusal, press, settle


def test_an_offered_answer_takes_one_press_and_can_be_saved(page, choose, faults, tmp_path):
    choose(UNKNOWN_WORD)
    asked(page, faults)
    press(page, "“d” = Tie")
    expect(verdict(page)).to_contain_text("30 coups")
    saved = download(page, "Save mapping", tmp_path)
    assert audit(tmp_path / "mine.csv", mapping=saved).coups == 30
    choose(UNKNOWN_WORD + "d\n", "next.csv")
    asked(page, faults)
    page.locator("details input[type=file]").set_input_files(saved)
    expect(verdict(page)).to_contain_text("31 coups")


def test_roles_and_meanings_are_chosen_in_the_preview(page, choose, faults, tmp_path):
    choose(NO_CLUE)
    asked(page, faults)
    expect(page.locator(".asking tbody tr").first).to_have_text("kissax")
    for name in ("eka", "toka"):
        page.get_by_label(f"What the column {name} holds").select_option("stake")
    press(page, "Read it this way")
    expect(page.locator(".complaint")).to_contain_text("takes one column")
    expect_refusal(faults, 422)
    role(page, "eka").select_option("winner")
    role(page, "toka").select_option("ignore")
    page.get_by_label("“kissa” means").select_option("banker")
    page.get_by_label("“koira” means").select_option("tie")
    press(page, "Read it this way")
    expect(verdict(page)).to_contain_text("12 coups")
    assert saved_mapping(page, tmp_path)["codes"] == {"kissa": "banker", "koira": "tie"}


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found. Run npm ci.")
def test_a_question_fits_a_phone_and_keeps_its_choices_in_another_language(page, choose, faults):
    page.set_viewport_size(PHONE)
    choose(NO_CLUE)
    asked(page, faults)
    page.get_by_label("What the column eka holds").select_option("winner")
    page.get_by_label("Language").select_option(label="Suomi")
    settle(page)
    expect(page.get_by_label("Sarakkeen eka sisältö")).to_have_value("winner")
    asked(page, faults)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert [found["id"] for found in page.evaluate("axe.run()")["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_chosen_roles_outlast_a_change_of_table_but_not_of_file(page, choose, faults):
    choose(NO_CLUE)
    asked(page, faults)
    role(page, "eka").select_option("winner")
    role(page, "toka").select_option("dealer")
    page.get_by_label("“kissa” means").select_option("tie")
    page.get_by_text("Table rules and how").click()
    page.get_by_role("combobox", name="Table").select_option("ez")
    asked(page, faults)
    expect(role(page, "toka")).to_have_value("dealer")
    expect(page.get_by_label("“kissa” means")).to_have_value("tie")
    choose(NO_CLUE, "next.csv")
    expect(page.locator(".asking")).to_contain_text("next.csv")
    asked(page, faults)
    expect(role(page, "toka")).not_to_have_value("dealer")


def test_a_question_has_the_rows_first_and_then_the_offers_in_order(page, choose, faults, tmp_path):
    page.set_viewport_size(SMALL_PHONE)
    choose(NO_CLUE)
    asked(page, faults)
    with pytest.raises(Ambiguity) as question:
        audit(tmp_path / "mine.csv")
    offers = page.locator(".offered-readings").get_by_role("button")
    expect(offers).to_have_text(question.value.to_dict()["offers"])
    for shown in (role(page, "eka"), offers.first):
        expect(shown).to_be_in_viewport(ratio=1)
    assert role(page, "eka").bounding_box()["y"] < offers.first.bounding_box()["y"]
    # An offer would undo the change without saying so.
    role(page, "toka").select_option("dealer")
    expect(page.locator(".offered-readings")).to_be_hidden()
    role(page, "toka").select_option("ignore")
    offers.first.click()
    expect(verdict(page)).to_contain_text("12 coups")
