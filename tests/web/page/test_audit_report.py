"""The Audit screen's report, and its advice on the verdict."""

import pytest
from playwright.sync_api import expect

from tests.web.histories import (
    EZ_PAYS,
    HISTORY,
    LEFT_OVER,
    MANY_SHOES,
)
from tests.web.page.audit_screen import verdict
from tests.web.page.visitor import press


def test_a_partial_verdict_is_amber_even_if_the_payouts_are_ignored(page, choose):
    choose(LEFT_OVER)
    expect(verdict(page, "partial")).to_have_css("border-left-color", "rgb(154, 103, 0)")
    expect(page.locator(".advice")).to_contain_text("lucky")
    for column in ("bet_lucky", "net"):
        page.get_by_label(f"What the column {column} holds").select_option("ignore")
    press(page, "Read it this way")
    expect(verdict(page, "partial")).to_contain_text("the reading ignores “net”")


@pytest.mark.parametrize("text", [LEFT_OVER, MANY_SHOES, EZ_PAYS], ids=range(3))
def test_no_message_names_an_option(page, choose, text):
    choose(text)
    assert "--" not in page.frame_locator(".report").locator("main").text_content()
    assert "--" not in page.locator(".audit").text_content()


def test_a_table_is_offered_and_does_not_carry_over_unasked(page, choose):
    choose(EZ_PAYS)
    expect(page.locator(".advice")).to_contain_text("“EZ”")
    press(page, "Check by that table")
    expect(verdict(page, "clean")).to_be_visible()
    choose(EZ_PAYS)  # Even a file of the same name is another file.
    expect(verdict(page, "faults")).to_be_visible()
    press(page, "Use the settings of mine.csv")
    expect(verdict(page, "clean")).to_be_visible()


def test_the_verdict_comes_into_view_on_a_phone(page, choose):
    page.set_viewport_size({"width": 360, "height": 700})
    choose(HISTORY.decode())
    expect(verdict(page)).to_be_in_viewport(ratio=1)


def test_the_report_grows_and_shrinks_with_its_sections(page, choose):
    fits = """() => {
        const frame = document.querySelector(".report");
        return frame.clientHeight === frame.contentDocument.documentElement.offsetHeight;
    }"""
    choose(MANY_SHOES)
    heights = []
    for _ in range(2):
        page.frame_locator(".report").locator("summary").last.click()
        page.wait_for_function(fits)
        heights.append(page.locator(".report").bounding_box()["height"])
    assert heights[0] > heights[1]
