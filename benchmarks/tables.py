"""The served table: 50 tables at once, and a table with a long history against a new one."""

import asyncio
from contextlib import AsyncExitStack, closing
from decimal import Decimal
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from baccarat import load_table
from baccarat.web.table_store import TableStore
from tests.web.servers import served

TABLES, COUPS_EACH = 50, 30
PAST_COUPS, TIMED_COUPS = 10_000, 150
BANKROLL = "1000000"
STAKES = {"banker": "10", "player-pair": "1"}


def open_table(store: TableStore, past_coups: int) -> str:
    """Open a table, deal its past coups in one transaction, and return its token."""
    token = store.open_table(load_table(), BANKROLL)
    with store.table(token) as stored:
        for serial in range(1, past_coups + 1):
            stored.give_seed(stored.current_shoe().number, "seed")
            stored.deal(serial, STAKES)
    return token


class Player:
    def __init__(self, address: str, token: str) -> None:
        # A client each: one pool of 50 connections would cost more time than the server does.
        self.client = httpx.AsyncClient(
            base_url=f"{address}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=60,
        )
        self.seconds: list[float] = []
        self.net = Decimal(0)

    async def send(self, method: str, path: str = "", body: object = None) -> dict:
        answer = await self.client.request(method, f"/table{path}", json=body)
        return answer.raise_for_status().json()

    async def deal(self) -> None:
        """Deal a coup. The time includes fetching the table, because the page does both."""
        started = perf_counter()
        table = await self.send("GET")
        if table["shoe"]["seed"] is None:
            await self.send("PUT", f"/shoes/{table['shoe']['number']}/seed", {"seed": "seed"})
        coup = await self.send("PUT", f"/coups/{table['coups'] + 1}", {"stakes": STAKES})
        self.seconds.append(perf_counter() - started)
        self.net += Decimal(coup["net"])

    async def errors_in(self, coups: int) -> int:
        """Deal the coups and count the failures. A wrong balance at the end counts as one more."""
        errors = 0
        for _coup in range(coups):
            try:
                await self.deal()
            except httpx.HTTPError:
                errors += 1
        table = await self.send("GET")
        return errors + (Decimal(table["balance"]) != Decimal(BANKROLL) + self.net)


async def measure(address: str, tokens: list[str]) -> list[tuple[str, str]]:
    old, new, *crowd = players = [Player(address, token) for token in tokens]
    async with AsyncExitStack() as stack:
        for player in players:
            await stack.enter_async_context(player.client)
        for _coup in range(TIMED_COUPS):
            await old.deal()  # In turns, so that both meet the same load on the machine.
            await new.deal()
        started = perf_counter()
        errors = sum(await asyncio.gather(*(player.errors_in(COUPS_EACH) for player in crowd)))
        rate = TABLES * COUPS_EACH / (perf_counter() - started)

    slow, fast = median(old.seconds), median(new.seconds)
    return [
        (
            f"{TABLES} tables dealing at once",
            f"{errors} errors in {TABLES * COUPS_EACH:,} coups, at {rate:.0f} coups/s (target: 0)",
        ),
        (
            f"Dealing after {PAST_COUPS:,} coups, against a new table",
            f"{slow / fast:.2f} times as long, {slow * 1000:.1f} ms against {fast * 1000:.1f} ms "
            "(target: at most 1.5)",
        ),
    ]


def run() -> list[tuple[str, str]]:
    with TemporaryDirectory() as data:
        with closing(TableStore(data)) as store:
            tokens = [open_table(store, past) for past in [PAST_COUPS, 0, *[0] * TABLES]]
        with served(data) as (_process, address):
            return asyncio.run(measure(address, tokens))
