"""Keeping the score of a real table. A scorecard is one shoe, and is reached by its `token`."""

import json
from collections.abc import Iterator
from typing import Annotated, Literal

from baccarat.errors import BaccaratError
from baccarat.game.cards import DEFAULT_DECKS, MOST_DECKS, parse_cards
from baccarat.game.files.bet_drafts import Name
from baccarat.game.files.documents import LONGEST_NAME
from baccarat.game.output.data import WinnerName
from baccarat.i18n import _
from baccarat.odds.output.data import OddsData, basic_odds_data
from baccarat.presentation.shapes import Field, TypedDict, strict
from baccarat.scoring import Entry, Scorecard, history_text
from baccarat.scoring.lines import LONGEST_LINE
from baccarat.scoring.output import ScoreData, score_data
from baccarat.web import limits
from baccarat.web.app_state import AppState
from baccarat.web.limits import Refusal
from baccarat.web.scorecard_store import (
    Request,
    StoredScorecard,
    add_scorecard,
    find_scorecard,
    require_scorecard,
)
from baccarat.web.service import mark_if_repeat
from baccarat.web.service.arguments import NewChangeId
from baccarat.web.tokens import new_token

ShoeName = Annotated[str, Field(max_length=LONGEST_NAME, examples=["Friday, table 3"])]
Decks = Annotated[int, Field(ge=1, le=MOST_DECKS)]
Tokens = Annotated[list[Name], Field(max_length=limits.MOST_SCORECARDS)]
CardsText = Annotated[str, Field(max_length=LONGEST_LINE)]
Action = Literal["append", "correct", "insert", "remove", "undo"]


class ScorecardData(ScoreData):
    revision: Annotated[int, Field("Send this number with the next change.")]
    can_undo: bool
    started: Annotated[str, Field("In UTC.", examples=["2026-01-31T20:15:00Z"])]
    changed: str
    copy: Annotated[bool, Field("Whether an import added this scorecard as a copy.")]


def _scorecard_data(stored: StoredScorecard) -> ScorecardData:
    return {
        **score_data(stored.scorecard),
        "revision": stored.revision,
        "can_undo": stored.can_undo(),
        "started": stored.started,
        "changed": stored.changed,
        "copy": bool(stored.copy),
    }


class StartedScorecardData(ScorecardData):
    token: Annotated[str, Field("The only way to this scorecard. It is never shown again.")]


def start_scorecard(
    app_state: AppState, name: ShoeName = "", decks: Decks = DEFAULT_DECKS
) -> StartedScorecardData:
    """Start the scorecard of a new shoe."""
    token, scorecard = new_token(), Scorecard(name.strip(), decks)
    with app_state.store.transaction() as sql:
        return {**_scorecard_data(add_scorecard(sql, token, scorecard)), "token": token}


def get_scorecard(app_state: AppState, token: str) -> ScorecardData:
    """Return the coups, the roads and the tallies."""
    with app_state.store.transaction() as sql:
        return _scorecard_data(require_scorecard(sql, token))


def describe_scorecard(
    app_state: AppState, token: str, name: ShoeName | None = None, decks: Decks | None = None
) -> ScorecardData:
    """Change the shoe's name or its number of decks. The revision stays the same."""
    with app_state.store.transaction() as sql:
        stored = require_scorecard(sql, token)
        stored.describe(
            stored.scorecard.name if name is None else name.strip(),
            stored.scorecard.decks if decks is None else decks,
        )
        return _scorecard_data(stored)


def delete_scorecard(app_state: AppState, token: str) -> None:
    """Delete the scorecard for good."""
    with app_state.store.transaction() as sql:
        require_scorecard(sql, token).delete()


@strict
class NewEntry(TypedDict, total=False):
    """A coup, in one of four forms: `winner`, `cards`, `player` with `banker`, or `line`."""

    winner: WinnerName
    player_pair: bool
    banker_pair: bool
    player_total: int | None
    banker_total: int | None
    cards: Annotated[CardsText, Field("In shoe order. To append, the next card is enough.")]
    player: CardsText
    banker: CardsText
    misdeal: Annotated[bool, Field("The cards were dealt this way, against the rules.")]
    line: Annotated[CardsText, Field("A line of `baccarat score` input.", examples=["b' 7-5"])]


# For each form of a `NewEntry`, the key that names it and the other keys that it may have.
_FORMS = {
    "winner": {"player_pair", "banker_pair", "player_total", "banker_total"},
    "cards": {"misdeal"},
    "player": {"banker", "misdeal"},
    "line": set(),
}


def _checked(given: NewEntry | None) -> NewEntry:
    if given and any(key in given and set(given) <= {key, *rest} for key, rest in _FORMS.items()):
        return given
    raise BaccaratError(_("Give one of these: a winner, cards, both hands, or a line."), given)


def _whole_coup(given: NewEntry) -> Entry | str:
    misdeal = given.get("misdeal", False)
    if "line" in given:
        return given["line"]
    if "cards" in given:
        return Entry.of_cards(given["cards"], misdeal=misdeal)
    if "player" in given:
        return Entry.of_hands(given["player"], given.get("banker", ""), misdeal=misdeal)
    return Entry.of_result(
        given["winner"],
        player_pair=given.get("player_pair", False),
        banker_pair=given.get("banker_pair", False),
        player_total=given.get("player_total"),
        banker_total=given.get("banker_total"),
    )


def _appended(scorecard: Scorecard, given: NewEntry) -> Scorecard:
    if "cards" not in given:
        return scorecard.enter(_whole_coup(given))
    if given.get("misdeal"):
        cards = scorecard.pending + parse_cards(given["cards"])
        return scorecard.enter(Entry.of_cards(cards, misdeal=True))
    return scorecard.enter_cards(given["cards"])


def _changed(
    scorecard: Scorecard, action: Action, coup: int | None, entry: NewEntry | None
) -> Scorecard:
    if action == "append":
        if coup not in (None, len(scorecard.entries) + 1):
            # Ignoring the number would add a coup where the client may have meant to correct one.
            raise BaccaratError(_("Give a coup's number only to correct, insert or remove it."))
        return _appended(scorecard, _checked(entry))
    if coup is None:
        raise BaccaratError(_("Give the number of the coup."))
    if action == "remove":
        return scorecard.remove(coup)
    change = scorecard.correct if action == "correct" else scorecard.insert
    return change(coup, _whole_coup(_checked(entry)))


def change_scorecard(
    app_state: AppState,
    token: str,
    revision: Annotated[int, Field("The revision that you last saw.", examples=[0])],
    action: Action = "append",
    coup: Annotated[int | None, Field("The number to correct, insert or remove, from 1.")] = None,
    entry: Annotated[NewEntry | None, Field(examples=[{"winner": "banker"}])] = None,
    change_id: NewChangeId = None,
) -> ScorecardData:
    """Append, correct, insert or remove a coup, or undo the latest of those changes.

    A repeat of a `change_id` changes nothing, and returns the scorecard as it is now.
    """
    request = Request(change_id, json.dumps([revision, action, coup, entry], sort_keys=True))
    with app_state.store.transaction() as sql:
        stored = require_scorecard(sql, token)
        if stored.is_repeat(request):
            return mark_if_repeat(_scorecard_data(stored), new=False)
        if revision != stored.revision:
            message = _("The scorecard was changed elsewhere, so this change was not made.")
            raise Refusal(409, "out_of_turn", message)
        if action == "undo":
            stored.undo(request)
        else:
            stored.change(_changed(stored.scorecard, action, coup, entry), request)
        return _scorecard_data(stored)


def get_scorecard_odds(app_state: AppState, token: str) -> OddsData:
    """Return the exact odds of the next coup, while the scorecard's `has_odds` is true."""
    with app_state.store.transaction() as sql:
        scorecard = require_scorecard(sql, token).scorecard
    if (odds := scorecard.odds()) is None:
        message = _("The odds need the cards of every coup so far, and enough cards for another.")
        raise Refusal(409, "out_of_turn", message)
    return basic_odds_data(odds)


class ListedScorecardData(TypedDict):
    token: str
    name: str
    coups: int
    started: str
    changed: str
    copy: bool


class ScorecardListData(TypedDict):
    scorecards: list[ListedScorecardData]


def list_scorecards(app_state: AppState, tokens: Tokens) -> ScorecardListData:
    """Return a summary for each of these tokens, in order. An unknown token is left out."""
    with app_state.store.transaction() as sql:
        found = {token: find_scorecard(sql, token) for token in tokens}
    return {
        "scorecards": [
            {
                "token": token,
                "name": stored.content["name"],
                "coups": len(stored.content["coups"]),
                "started": stored.started,
                "changed": stored.changed,
                "copy": bool(stored.copy),
            }
            for token, stored in found.items()
            if stored
        ]
    }


def download_scorecards(app_state: AppState, tokens: Tokens) -> Iterator[str]:
    """Return these scorecards as one history file for `baccarat audit`, with a shoe for each."""
    with app_state.store.transaction() as sql:
        found = [require_scorecard(sql, token) for token in dict.fromkeys(tokens)]
    return iter([history_text(stored.scorecard for stored in found)])


def download_scorecard(app_state: AppState, token: str) -> Iterator[str]:
    """Return the coups as a history file for `baccarat audit`."""
    return download_scorecards(app_state, [token])
