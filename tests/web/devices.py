"""A data folder with the tokens that a browser would hold, used through the service."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat import load_table
from baccarat.web.app_state import AppState
from baccarat.web.service import data, questions, scorecard, table
from tests.web.servers import SHORT_SHOE, Player, ok


class Device:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        (folder / "short.toml").write_text(SHORT_SHOE)
        self.folder, self.tokens, self.scorecards = folder, [], []
        self.app_state = AppState(folder, load_table(folder / "short.toml"))

    def close(self):
        self.app_state.close()

    def restart(self):
        self.close()
        self.app_state = AppState(self.folder, load_table(self.folder / "short.toml"))

    def open(self, name="short", bankroll="1000"):
        self.tokens.append(table.open_table(self.app_state, name, bankroll)["token"])
        return self.tokens[-1]

    def open_own(self, rules):
        self.tokens.append(self.app_state.store.open_table(rules, "100000"))
        return self.tokens[-1]

    def table(self, token):
        return table.get_table(self.app_state, token)

    def deal(self, token, **stakes):
        state = self.table(token)
        if state["shoe"]["seed"] is None:
            table.give_seed(self.app_state, token, state["shoe"]["number"], "seed")
        return table.deal_coup(self.app_state, token, state["coups"] + 1, stakes)

    def top_up(self, token, amount):
        table.top_up(self.app_state, token, self.table(token)["top_ups"] + 1, amount)

    def end_shoe(self, token):
        if (shoe := self.table(token)["shoe"])["seed"] is not None:
            table.end_shoe(self.app_state, token, shoe["number"])

    def coups(self, token):
        """Return the table's coups, oldest first."""
        return table.list_coups(self.app_state, token, limit=10**6)["coups"][::-1]

    def answer(self, learner="", drill="player", seconds=2):
        asked = questions.ask_question(self.app_state, drill, learner=learner)
        return questions.answer_question(self.app_state, asked["id"], first_choice(asked), seconds)

    def scores(self, learner=""):
        return self.app_state.trainer(None, learner).to_rows()

    def start_scorecard(self, *lines, name=""):
        token = scorecard.start_scorecard(self.app_state, name)["token"]
        self.scorecards.append(token)
        for line in lines:
            self.press(token, line)
        return token

    def scorecard(self, token):
        return scorecard.get_scorecard(self.app_state, token)

    def press(self, token, line=None, action="append", coup=None):
        revision, entry = self.scorecard(token)["revision"], line and {"line": line}
        return scorecard.change_scorecard(self.app_state, token, revision, action, coup, entry)

    def export(self):
        document = data.export_data(self.app_state, self.tokens, scorecards=self.scorecards)
        return json.dumps(document).encode()

    def take(self, file):
        imported = data.import_data(self.app_state, file)
        self.tokens = list(dict.fromkeys(self.tokens + imported["tokens"]))
        arrived = [one["token"] for one in imported["scorecards"]]
        self.scorecards = list(dict.fromkeys(self.scorecards + arrived))
        return imported


def player_at(api, document):
    """Sit at a table with any rules on a server that does not offer them, by importing it."""
    with TemporaryDirectory() as folder, closing(Device(Path(folder))) as device:
        token = device.open_own(load_table(document))
        ok(api.post("/data/import", content=device.export()))
    return Player(api, token)


def first_choice(question):
    return question["choices"][0]["answer"] if question["choices"] else "1"


def outcomes(imported):
    return [table["outcome"] for table in imported["tables"]]


def rows_in(folder):
    """Return everything that the folder's databases hold."""
    rows = []
    for path in sorted(folder.glob("*.sqlite3")):
        with closing(sqlite3.connect(path)) as sql:
            rows += sql.iterdump()
    return rows
