"""The floating notice."""

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import press, visit

COVERED_CONTROLS = """() => [...document.querySelectorAll("a, button, select")].filter(control => {
    const { left, top, width, height } = control.getBoundingClientRect();
    const above = document.elementFromPoint(left + width / 2, top + height / 2);
    return above?.closest("#notice") && !control.closest("#notice");
}).map(control => control.outerHTML.slice(0, 100))"""


@pytest.mark.server
def test_a_notice_covers_no_control_even_one_that_comes_after_it(page):
    page.set_viewport_size({"width": 375, "height": 553})
    visit(page, "play")
    press(page, "Deal")
    expect(page.locator("#notice p")).to_be_in_viewport(ratio=1)
    assert page.evaluate(COVERED_CONTROLS) == []
    page.locator("#status").evaluate("""line => {
        line.append(Object.assign(document.createElement("button"), { textContent: "Try again" }));
        line.style.height = "100px";
    }""")
    page.wait_for_function(f"() => ({COVERED_CONTROLS})().length === 0")
