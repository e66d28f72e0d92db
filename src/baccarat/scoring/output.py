"""A scorecard in sentences and as JSON data: all that a front end needs to show it."""

from collections import Counter
from typing import Annotated

from baccarat.game.coup import Coup
from baccarat.game.drawing import Side
from baccarat.game.output.data import CardText, HandName, WinnerName, hand_name
from baccarat.game.output.frames import FrameData, frame_data
from baccarat.game.words.names import side_name
from baccarat.i18n import _, prose
from baccarat.odds.streaks_words import run_sentence
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.roads.boards import RoadsData, roads_data
from baccarat.scoring.entries import Entry, misdeal_words, winning_and_losing_totals
from baccarat.scoring.scorecard import Scorecard, dealing_of, has_odds, table_of


def entry_words(entry: Entry) -> str:
    """Announce a coup, with as much as is known of it."""
    high, low = winning_and_losing_totals(entry)
    hand = side_name(entry.winner)
    if entry.winner is Side.TIE and high is None:
        result = _("It is a tie.")
    elif entry.winner is Side.TIE:
        result = _("It is a tie, {high}–{low}.", high=high, low=low)
    elif high is None:
        result = _("{hand} wins.", hand=hand)
    elif low is None:
        result = _("{hand} wins with {total}.", hand=hand, total=high)
    else:
        result = _("{hand} wins {high}–{low}.", hand=hand, high=high, low=low)
    sentences = [result]
    for side, has_pair in (Side.PLAYER, entry.player_pair), (Side.BANKER, entry.banker_pair):
        if has_pair:
            sentences.append(_("{hand} has a pair.", hand=side_name(side)))
    if entry.misdeal:
        sentences += [_("This is a misdeal."), misdeal_words(entry)]
    return prose(sentences)


def run_words(scorecard: Scorecard) -> str | None:
    """Say how unusual the current run is, or return None if it is too short for a remark."""
    winners = (entry.winner for entry in scorecard.entries)
    return run_sentence(winners, table_of(scorecard))


class EntryData(TypedDict):
    """One coup of a scorecard. It is also the bead of the same index on the bead plate."""

    winner: WinnerName
    player_pair: bool
    banker_pair: bool
    player_total: int | None
    banker_total: int | None
    winning_total: Annotated[int | None, Field("Of a tie, the total of both hands.")]
    natural: Annotated[bool, Field("True only if the cards were entered, and show one.")]
    player_cards: list[CardText]
    banker_cards: list[CardText]
    misdeal: Annotated[str | None, Field("What was dealt wrongly, if anything.")]


def _entry_data(entry: Entry) -> EntryData:
    return {
        "winner": entry.winner.value,
        "player_pair": entry.player_pair,
        "banker_pair": entry.banker_pair,
        "player_total": entry.player_total,
        "banker_total": entry.banker_total,
        "winning_total": winning_and_losing_totals(entry)[0],
        "natural": entry.natural,
        "player_cards": list(map(str, entry.player_cards)),
        "banker_cards": list(map(str, entry.banker_cards)),
        "misdeal": misdeal_words(entry) if entry.misdeal else None,
    }


class TalliesData(TypedDict):
    coups: int
    player: int
    banker: int
    tie: int
    player_pairs: int
    banker_pairs: int
    naturals: int
    misdeals: int


def tallies_data(scorecard: Scorecard) -> TalliesData:
    entries = scorecard.entries
    wins = Counter(entry.winner for entry in entries)
    return {
        "coups": len(entries),
        "player": wins[Side.PLAYER],
        "banker": wins[Side.BANKER],
        "tie": wins[Side.TIE],
        "player_pairs": sum(entry.player_pair for entry in entries),
        "banker_pairs": sum(entry.banker_pair for entry in entries),
        "naturals": sum(entry.natural for entry in entries),
        "misdeals": sum(entry.misdeal for entry in entries),
    }


class ScoreData(TypedDict):
    """The score of one shoe. It records the past and predicts nothing."""

    name: str
    decks: int
    coups: list[EntryData]
    roads: RoadsData
    tallies: TalliesData
    announcement: Annotated[str | None, Field("The last coup in words.")]
    run: Annotated[str | None, Field("How unusual the current run is, if it is long.")]
    pending: Annotated[list[CardText], Field("The cards of a coup in progress, in shoe order.")]
    next: Annotated[HandName, Field("The hand that gets the next card.")]
    frame: Annotated[
        FrameData | None,
        Field("The coup in progress, or else the last coup if its cards follow the rules."),
    ]
    has_odds: Annotated[bool, Field("Whether the odds of the next coup can be worked out.")]


def _latest_coup(scorecard: Scorecard) -> Coup | None:
    if scorecard.pending:
        return dealing_of(scorecard).coup(scorecard.pending)
    last = scorecard.entries[-1] if scorecard.entries else None
    return (
        dealing_of(scorecard).coup(last.cards) if last and last.cards and not last.misdeal else None
    )


def score_data(scorecard: Scorecard) -> ScoreData:
    coup, roads = _latest_coup(scorecard), scorecard.roads()
    return {
        "name": scorecard.name,
        "decks": scorecard.decks,
        "coups": list(map(_entry_data, scorecard.entries)),
        "roads": roads_data(roads),
        "tallies": tallies_data(scorecard),
        "announcement": entry_words(scorecard.entries[-1]) if scorecard.entries else None,
        "run": run_words(scorecard),
        "pending": list(map(str, scorecard.pending)),
        "next": hand_name(coup.next if coup and coup.next else Side.PLAYER),
        "frame": frame_data(coup) if coup else None,
        "has_odds": has_odds(scorecard),
    }
