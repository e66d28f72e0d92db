"""Whatever a learner has begun outlasts a reload, a restart, a second tab and another learner."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import baccarat
from tests.web.page.test_course import give, right_step
from tests.web.page.visitor import cards, expect_refusal, press, switch_language, visit
from tests.web.servers import running

pytestmark = pytest.mark.slow


def become(page, name):
    visit(page, "class")
    page.get_by_label("A learner's name").fill(name)
    press(page, "Add")
    expect(page.locator(".learners [aria-pressed=true]")).to_have_text(name)


def on_show(page):
    page.wait_for_selector(".felt .answers :is(.choice, input)")
    return cards(page, ".felt"), page.locator(".felt .posed").inner_text()


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def start_exam(page, answers):
    visit(page, "exam/7")
    press(page, "Start")
    for number in range(1, answers + 1):
        expect_question(page, number)
        give(page, baccarat.total(cards(page)))
    expect_question(page, answers + 1)


def expect_question(page, number):
    expect(page.locator(".drill-top")).to_contain_text(f"Question {number} of 20")


def seconds_left(page):
    minutes, seconds = page.locator(".clock").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_two_learners_in_one_tab_keep_their_exams_and_their_results(page):
    become(page, "One")
    start_exam(page, 2)
    shown = on_show(page)
    page.reload()
    assert on_show(page) == shown
    become(page, "Two")
    start_exam(page, 1)
    press(page, "Pause")
    expect(page.locator(".exam-list li")).to_contain_text(["1 of 20 answered"])
    visit(page, "class")
    press(page, "One")
    expect(page.locator(".learners [aria-pressed=true]")).to_have_text("One")
    visit(page, "exam")
    page.get_by_role("link", name="Continue").click()
    expect_question(page, 3)
    assert on_show(page) == shown
    press(page, "Hand in")
    page.locator("dialog .primary").click()
    press(page, "Another exam")
    expect(page.locator(".exam-list li")).to_contain_text(["Not passed: 2 of 20"])
    page.reload()
    page.get_by_role("link", name="Open the result").click()
    expect(page.frame_locator(".report").locator("body")).to_contain_text("2 / 3")
    press(page, "Another exam")
    press(page, "Delete")
    page.locator("dialog .primary").click()
    expect(page.locator(".exam-list")).to_have_count(0)


def test_two_tabs_sit_one_exam(page):
    become(page, "Tabs")
    start_exam(page, 1)
    other = second_tab(page)
    assert on_show(other) == on_show(page)
    give(other, baccarat.total(cards(other)))
    expect_question(page, 3)
    expect(page.locator("#notice")).to_contain_text("already moved on")
    assert on_show(other) == on_show(page)


@pytest.mark.server
def test_an_exam_waits_with_its_clock_stopped_while_the_server_restarts(browser, tmp_path):
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        with running(tmp_path) as address:
            page.goto(f"{address}/#/exam/7")
            press(page, "Start")
            expect_question(page, 1)
            give(page, baccarat.total(cards(page)))
        page.keyboard.press(total := str(baccarat.total(cards(page))))
        expect(page.locator(".clock-stopped")).to_contain_text("The clock is stopped")
        left = seconds_left(page)
        page.wait_for_timeout(2100)
        assert seconds_left(page) == left
        with running(tmp_path, port=urlsplit(address).port):
            expect(page.locator(".clock-stopped")).to_be_empty()
            expect_question(page, 2)
            give(page, total)
            expect_question(page, 3)
            page.close()


def test_a_full_table_keeps_its_coup_score_and_level(page):
    become(page, "Dealer")
    visit(page, "train/settle")
    page.get_by_role("combobox", name="Table").select_option("ez")
    page.get_by_role("combobox", name="Level").select_option("2")
    press(page, "Start")
    press(page, "Deal the cards")
    press(page, "Next question")
    expect(page.locator(".verdict")).to_have_count(0)
    for _step in range(3):
        give(page, right_step(page))
    shown = on_show(page), page.locator(".seat").all_inner_texts()
    page.reload()
    assert (on_show(page), page.locator(".seat").all_inner_texts()) == shown
    expect(page.locator(".scorecard .wrong")).to_have_count(1)
    expect(page.get_by_role("combobox", name="Level")).to_have_value("2")
    expect(page.get_by_role("combobox", name="Table")).to_have_value("ez")
    become(page, "Newcomer")
    visit(page, "train/settle")
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_an_answer_from_a_second_tab_does_not_count_again(page, faults):
    become(page, "Twice")
    visit(page, "train/totals")
    press(page, "Start")
    shown, other = on_show(page), second_tab(page)
    assert on_show(other) == shown
    total = baccarat.total(shown[0])
    give(page, total)
    give(other, (total + 1) % 10)
    expect(other.locator("#notice")).to_contain_text("Only the first answer counts")
    expect(other.locator(".verdict")).to_contain_text("Right")
    expect(other.locator(".progress")).to_contain_text("In all, 1 of 1 right.")
    expect_refusal(faults, 409)
    for tab in (page, other):
        press(tab, "Next question")
        expect(tab.locator(".verdict")).to_have_count(0)
    assert on_show(other) == on_show(page)


@pytest.mark.parametrize("lesson", ["game", "banker", "roads"])
def test_a_lessons_question_outlasts_a_reload(page, lesson):
    visit(page, f"learn/{lesson}")
    press(page, "Check yourself")
    shown = page.locator(".quiz .posed").inner_text(), cards(page, ".quiz")
    page.reload()
    assert (page.locator(".quiz .posed").inner_text(), cards(page, ".quiz")) == shown
    assert page.evaluate("document.activeElement.closest('.quiz')") is None
    page.locator(".quiz .choice").first.click()
    page.wait_for_selector(".verdict")
    switch_language(page)
    expect(page.locator(".verdict")).to_contain_text(re.compile("Oikein|Väärin"))
