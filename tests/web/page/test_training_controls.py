"""The training screens on a small phone and from the keyboard."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

import baccarat
from baccarat.web.app_state import AppState
from baccarat.web.service import questions
from tests.web.page.visitor import press, visit
from tests.web.servers import ok

pytestmark = pytest.mark.server
SMALL = {"width": 320, "height": 568}


@pytest.fixture
def moves(data):
    """A seeded coup at seven seats, called to its result. Gives the right steps from there."""
    with closing(AppState(data, baccarat.load_table(), lazy=True)) as app_state:
        trainer = app_state.trainer(None)
        trainer.forget_learner()
        trainer._random.seed(2)
        id = questions.continue_round(app_state, "settle", level=3)["question"]["id"]
        with app_state.progress.transaction() as sql:
            task = questions._find(sql, id).open_step._task
        answers = []
        while task:
            answer = task.right_answers()[0]
            if answers or task.stage == "choose":
                answers.append(answer)
            else:
                id = questions.answer_question(app_state, id, answer, 1)["follow_up"]["id"]
            task = task.next_step(answer)
    return answers


def test_the_focus_goes_on_along_the_seats_and_a_sideways_phone_shows_the_question(page, moves):
    page.set_viewport_size({"width": 568, "height": 320})
    visit(page, "train/settle")
    takes = [move for move in moves if move.startswith("take")]
    for move in takes:
        page.locator(f"[data-answer='{move}']").press("Enter")
        expect(page.locator(f"[data-answer='{move}']")).to_have_count(0)
        if move == takes[0]:
            following = f"take {int(move.split()[1]) + 1}"
            expect(page.locator(f"[data-answer='{following}']")).to_be_focused()
    *payments, last_payment, _amount, _done = moves[len(takes) :]
    for move, amount in zip(payments[::2], payments[1::2], strict=True):
        page.locator(f"[data-answer='{move}']").click()
        page.get_by_label("Amount").fill(amount)
        page.keyboard.press("Enter")
    page.locator(f"[data-answer='{last_payment}']").click()
    for part in (".answers input", ".dealer-line", ".hand.player", ".stack[aria-current]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("name", ["Table", "Level"])
def test_an_arrow_key_in_a_menu_keeps_the_coup_and_the_focus(page, moves, name):
    visit(page, "train/settle")
    menu = page.get_by_role("combobox", name=name)
    menu.press("ArrowUp" if name == "Level" else "ArrowDown")
    expect(page.get_by_role("button", name="Change now")).to_be_visible()
    expect(menu).to_be_focused()
    expect(page.locator(f"[data-answer='{moves[0]}']")).to_be_visible()
    press(page, "Change now")
    expect(page.locator(".dealer-line")).to_contain_text("The stakes are down")
    expect(page.get_by_role("button", name="Change now")).to_be_hidden()


def test_every_figure_fits_a_small_phone(page, api):
    ok(api.post("/training/learners", json={"name": "W" * 40}))
    page.set_viewport_size(SMALL)
    for place in ("class", "train/totals", "train/coup"):
        visit(page, place)
        edges = "all => all.map(cell => cell.getBoundingClientRect().right)"
        assert max(page.locator("main td").evaluate_all(edges)) <= SMALL["width"], place


def test_a_name_that_is_taken_is_pointed_out_and_not_chosen(page, api):
    ok(api.post("/training/learners", json={"name": "Bob"}))
    visit(page, "class")
    page.get_by_label("A learner's name").fill("bob")
    press(page, "Add")
    expect(page.locator("#notice")).to_contain_text("Bob is already on the list")
    expect(page.locator(".learners [aria-pressed=true]")).to_have_text("First learner")
