"""The full table, the exam and the learners, worked from what is on the screen."""

import re
from decimal import Decimal

from playwright.sync_api import expect

import baccarat
from baccarat.training.dealer_calls import call_for
from tests.web.page.visitor import PHONE, cards, download, press, switch_language, visit

TABLE = baccarat.load_table()
BETS = {bet.title: name for name, bet in TABLE.bets.items()}
STACKS = """all => all.map(stack => ({
    bet: stack.querySelector('.staked span').textContent,
    stake: stack.querySelector('.staked b').textContent,
    number: stack.querySelector('[data-answer]')?.dataset.answer.split(' ')[1],
    box: stack.closest('.seat').querySelector('.box')?.textContent.split(' ')[1] ?? '0',
    current: stack.matches('[aria-current]'),
}))"""


def give(page, answer):
    """Answer, and wait until the page has moved on."""
    page.locator(".answers > *").first.evaluate("part => part.dataset.old = ''")
    if page.locator(".answers input").count():
        page.locator(".answers input").fill(str(answer))
        page.keyboard.press("Enter")
    else:
        page.locator(f"[data-answer='{answer}']").click()
    page.wait_for_selector("main:not(:has([data-old])), .verdict")


def right_step(page):
    prompt = page.locator(".dealer-line").inner_text()
    if "comes first" in prompt:
        return page.get_by_role("button", name="No more bets").get_attribute("data-answer")
    coup = baccarat.deal(player=cards(page, ".hand.player"), banker=cards(page, ".hand.banker"))
    if hand := re.match(r"Call (\w+)'s total", prompt):
        return getattr(coup, hand[1].lower()).total
    if page.locator("[data-answer='card-player']").count():
        return call_for(coup)
    stacks = page.locator(".stack").evaluate_all(STACKS)
    settled = [(s, TABLE.settle(coup, BETS[s["bet"]], s["stake"])) for s in stacks]
    for stack, result in settled:
        if stack["current"]:
            full = result.stake if result.name == "banker" else result.net
            return Decimal(stack["box"]) + full - result.net if "Mark" in prompt else full
    due = [
        f"{verb} {stack['number']}"
        for verb, status in (("take", "lose"), ("pay", "win"))
        for stack, result in settled
        if stack["number"] and result.status == status
    ]
    return [*due, "done"][0]


def test_a_full_table_is_settled_on_a_phone_and_a_wrong_step_is_explained(page):
    page.set_viewport_size(PHONE)
    visit(page, "train/settle")
    page.get_by_role("combobox", name="Table").select_option("standard")
    page.get_by_role("combobox", name="Level").select_option("3")
    press(page, "Start")
    expect(page.locator(".seat")).to_have_count(7)
    while not page.locator(".verdict").count():
        give(page, right_step(page))
    expect(page.locator(".verdict")).to_contain_text("Right")
    press(page, "Next question")
    press(page, "Deal the cards")
    expect(page.locator(".feedback")).to_contain_text("Close the betting before any card is seen.")


def test_a_named_learner_sits_an_exam_and_is_exported(page, tmp_path):
    visit(page, "class")
    page.get_by_label("A learner's name").fill("=1+1 <b>")
    press(page, "Add")
    expect(page.locator(".learners [aria-pressed=true]")).to_have_text("=1+1 <b>")
    visit(page, "exam/7")
    press(page, "Start")
    for number in range(1, 4):
        expect(page.locator(".drill-top")).to_contain_text(f"Question {number} of 20")
        give(page, baccarat.total(cards(page)))
    while not page.locator(".report").count():
        choices = page.locator(".answers .choice")
        give(page, choices.first.get_attribute("data-answer") if choices.count() else 1)
    sheet = download(page, "Save the result", tmp_path).read_text(encoding="utf-8")
    assert "=1+1 &lt;b&gt;" in sheet
    assert "3 / 3" in sheet
    expect(page.locator(".terms h2")).to_contain_text("You did not pass")
    visit(page, "class")
    assert "'=1+1 <b>" in download(page, "Export as CSV", tmp_path).read_text(encoding="utf-8")


def test_an_exam_is_handed_in_when_its_time_is_up(page, api, faults):
    page.clock.install()
    visit(page, "exam")
    expect(page.locator(".terms").first).to_contain_text("8 minutes for 20 questions, and need 18")
    press(page, "Start")
    expect(page.locator(".drill-top")).to_contain_text("First learner")
    page.clock.fast_forward("08:01")  # As when the device sleeps.
    expect(page.locator(".clock")).to_contain_text("7:")
    exam = api.get(address := f"/training/exams/{page.url.rpartition('/')[2]}").json()
    api.put(f"{address}/clock", json={"question": exam["question"]["id"], "seconds": 478})
    page.reload()
    expect(page.locator(".terms h2")).to_contain_text("Time ran out with 20 questions")
    page.close()
    # The false clock is a script, which the result's frame rightly blocks.
    faults[:] = [fault for fault in faults if "Blocked script execution" not in str(fault)]


def test_a_lesson_ends_with_a_question_and_leads_to_its_drill(page):
    visit(page, "learn/totals")
    press(page, "Check yourself")
    page.wait_for_selector(".quiz .card")
    give(page, baccarat.total(cards(page, ".quiz")))
    expect(page.locator(".verdict")).to_contain_text("Right")
    switch_language(page)
    expect(page.locator(".verdict")).to_contain_text("Oikein")
    page.locator(".ways a").first.click()
    expect(page.locator(".totals-drill .practise-next a")).to_be_visible()
