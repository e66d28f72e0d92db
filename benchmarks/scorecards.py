"""Compares the time to record a data folder's 10,000th scorecard coup, and its first, over HTTP."""

from contextlib import closing
from dataclasses import replace
from random import Random
from secrets import token_hex
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from baccarat import Shoe, load_table
from baccarat.scoring import Entry, Scorecard
from baccarat.web.scorecard_store import Request, add_scorecard
from baccarat.web.table_store import TableStore
from baccarat.web.tokens import new_token
from tests.web.servers import client, served

PAST_COUPS, COUPS_IN_A_SHOE, TIMED_PRESSES = 10_000, 80, 200
DECKS = 9  # Eight decks sometimes run out before the 80th coup.


def store_coups(data: str, coups: int, *, with_cards: bool) -> tuple[str, str]:
    """Store this many coups. Return the last shoe's token, and the line of the next coup."""
    random = Random(1)
    with closing(TableStore(data)) as store, store.transaction() as sql:
        for coup in range(coups + 1):
            if coup % COUPS_IN_A_SHOE == 0:
                stored = add_scorecard(sql, token := new_token(), Scorecard(decks=DECKS))
                shoe = Shoe.shuffled(replace(load_table(), decks=DECKS), random.randrange(10**9))
            dealt = shoe.deal()
            entry = Entry.of_cards(dealt.cards) if with_cards else Entry.of_result(dealt.winner)
            if coup < coups:
                stored.change(stored.scorecard.enter(entry), Request(token_hex(16), "[]"))
    return token, str(entry)


def time_press(api: httpx.Client, token: str, line: str) -> float:
    """Time one press, and undo it so that the next is at the same coup."""
    api.headers["Authorization"] = f"Bearer {token}"

    def send(revision: int, **change: object) -> None:
        address = f"/scorecard/changes?change_id={token_hex(16)}"
        api.post(address, json={"revision": revision, **change}).raise_for_status()

    revision = api.get("/scorecard").json()["revision"]
    started = perf_counter()
    send(revision, entry={"line": line})
    seconds = perf_counter() - started
    send(revision + 1, action="undo")
    return seconds


def compare(past_coups: int, *, with_cards: bool) -> str:
    with TemporaryDirectory() as old_data, TemporaryDirectory() as new_data:
        late = store_coups(old_data, past_coups, with_cards=with_cards)
        first = store_coups(new_data, 0, with_cards=with_cards)
        with (
            served(old_data) as (_old, old_address),
            served(new_data) as (_new, new_address),
            client(old_address) as old,
            client(new_address) as new,
        ):
            # In turns, so that both meet the same load on the machine.
            pairs = [
                (time_press(old, *late), time_press(new, *first)) for _press in range(TIMED_PRESSES)
            ]
    slow, fast = map(median, zip(*pairs, strict=True))
    return (
        f"{slow / fast:.2f} times as long, {slow * 1000:.1f} ms against {fast * 1000:.1f} ms "
        "(target: at most 1.5)"
    )


def run() -> list[tuple[str, str]]:
    # Coup 10,000 is the last of its shoe, and has the largest response. Coup 10,001 starts a shoe.
    return [
        (
            f"Entering {'the cards' if with_cards else 'the result'} of coup {past + 1:,}, "
            "against coup 1",
            compare(past, with_cards=with_cards),
        )
        for with_cards in (False, True)
        for past in (PAST_COUPS - 1, PAST_COUPS)
    ]
