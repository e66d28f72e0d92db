"""What the tests of the built site share."""

from decimal import Decimal

from playwright.sync_api import expect

import baccarat
from tests.web.page.visitor import cards, press, visit

IN_WORKER = "**/engine/block-store.js"


def take_seat(page, pace="At once"):
    visit(page, "play")
    page.get_by_label("Pace of dealing").select_option(label=pace)


def bet_on_banker(page):
    page.locator(".spot.banker").click()
    press(page, "Deal")


def balance(page):
    return Decimal(page.locator(".balance").inner_text().replace(",", ""))


def net(page):
    coup = baccarat.deal(player=cards(page, ".hand.player"), banker=cards(page, ".hand.banker"))
    return baccarat.load_table().settle(coup, "banker", 25).net


def reopened(page):
    other = page.context.new_page()
    page.close()
    return other


def with_worker_code(page, code):
    """Stands in for a browser whose storage fails."""
    page.context.route(
        IN_WORKER,
        lambda route: route.fulfill(response=(sent := route.fetch()), body=code + sent.text()),
    )


def expect_offline_copy(page, words="Ready for use offline."):
    expect(page.locator(".offline-line")).to_contain_text(words, timeout=90_000)
