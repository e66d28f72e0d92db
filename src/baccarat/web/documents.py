"""Tables, their rules, their shoes and their coups as the API's JSON, each with its shape."""

from typing import Annotated, Literal, cast

from baccarat.game.bets import Bet, worst_loss
from baccarat.game.cards import write_cards
from baccarat.game.coup import Coup, cards_from_shoe
from baccarat.game.fairness.commitment import RECORD_FORMAT, record_version
from baccarat.game.fairness.record_format import EndedBy, ShoeRecord, ShoeRecordCoup
from baccarat.game.files.variant_format import printed_document
from baccarat.game.output.data import (
    AmountText,
    CardText,
    CoupData,
    HandsData,
    PaylineData,
    SettlementData,
    coup_data,
    hands_data,
    payline_data,
    settlement_data,
)
from baccarat.game.output.frames import FrameData, frames_data
from baccarat.game.play import SettledCoup, playable_bets
from baccarat.game.table import Table
from baccarat.game.words import rules
from baccarat.game.words.bets import line_words, terms_sentences
from baccarat.game.words.layout import difference_sentences, fee_sentences
from baccarat.game.words.names import pay_number, pay_words
from baccarat.i18n import _
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.drill_tables import drills_at
from baccarat.web.drawing_documents import DrawingData, drawing_data
from baccarat.web.table_store import StoredCoup, StoredShoe, StoredTable, multipliers_text

# The most pays that a bet's spot on the table lists. With more, it shows only their range.
_MOST_PAYS_LISTED = 3


class LayoutLineData(PaylineData):
    label: Annotated[str, Field(examples=["0.95 to 1"])]


class BetData(TypedDict):
    name: str
    title: str
    pays: Annotated[str, Field("The bet's pays, as a short label.", examples=["12 / 20 to 1"])]
    small_print: Annotated[list[str], Field("The exceptions to a main bet's usual pay.")]
    lines: list[LayoutLineData]
    minimum: AmountText
    maximum: AmountText
    worst_loss: Annotated[
        str, Field("The largest loss per unit staked, as a fraction. The balance must cover it.")
    ]
    fee: Annotated[
        str, Field("The share paid on top of the stake, as a fraction. `worst_loss` includes it.")
    ]
    terms: Annotated[list[str], Field("The bet's rules that its paylines do not show.")]


def bet_data(name: str, bet: Bet, table: Table) -> BetData:
    # A main bet has a payline that asks only who won. Its spot shows that pay, and lists the
    # paylines with further conditions in small print. A side bet's spot shows all of its pays.
    plain_wins = [
        line
        for line in bet.lines
        if line.pays and not line.has and dict(line.when) == {"winner": (name,)}
    ]
    usual = plain_wins or bet.lines
    pays = [pay_number(pays) for pays in sorted({line.pays for line in usual if line.pays > 0})]
    exceptions = [line for line in bet.lines if plain_wins and len(line.when + line.has) > 1]
    short = " / ".join(pays) if len(pays) <= _MOST_PAYS_LISTED else f"{pays[0]}–{pays[-1]}"
    return {
        "name": name,
        "title": bet.title,
        "pays": _("{pays} to 1", pays=short or 0),
        "small_print": [f"{line_words(line)} → {pay_words(line.pays)}" for line in exceptions],
        "lines": [{**payline_data(line), "label": pay_words(line.pays)} for line in bet.lines],
        "minimum": str(table.limits(name)[0]),
        "maximum": str(table.limits(name)[1]),
        "worst_loss": str(worst_loss(bet)),
        "fee": str(bet.fee),
        "terms": terms_sentences(bet),
    }


class TableRulesData(TypedDict):
    name: str
    title: str
    decks: int
    minimum: AmountText
    maximum: AmountText
    description: list[str]
    differences: Annotated[
        list[str], Field("How the table differs from the standard game, and any bets left out.")
    ]
    small_print: Annotated[list[str], Field("The fees that stakes cost, if any do.")]
    printed: Annotated[dict[str, CardText], Field("Cards on the felt, by p1, b1, p2 or b2.")]
    has_multipliers: bool
    bets: Annotated[list[BetData], Field("Player, Banker and Tie, then the playable side bets.")]
    drawing: Annotated[DrawingData, Field("This table's own drawing rules.")]
    drills: Annotated[list[str], Field("The drills that can be taken here, and `exam` if it can.")]


def table_rules_data(table: Table) -> TableRulesData:
    return {
        "name": table.name,
        "title": table.title,
        "decks": table.decks,
        "minimum": str(table.minimum),
        "maximum": str(table.maximum),
        "description": rules.table_sentences(table),
        "differences": difference_sentences(table),
        "small_print": fee_sentences(table),
        "printed": printed_document(table.printed),
        "has_multipliers": table.multipliers is not None,
        "bets": [bet_data(*named, table) for named in playable_bets(table).items()],
        "drawing": drawing_data(table.chart, table.printed),
        "drills": drills_at(table),
    }


class FramedCoupData(CoupData):
    cards: Annotated[list[CardText], Field("In shoe order.")]
    frames: Annotated[list[FrameData], Field("One for each card, to show the coup card by card.")]


def framed_coup_data(coup: Coup) -> FramedCoupData:
    return {**coup_data(coup), "cards": list(map(str, coup.cards)), "frames": frames_data(coup)}


class PastCoupData(HandsData):
    serial: Annotated[int, Field("The coup's place among all the table's coups, from 1.")]
    shoe: int
    number: Annotated[int, Field("The coup's place in its shoe, from 1.")]
    bets: list[SettlementData]
    net: AmountText
    balance: Annotated[AmountText, Field("The balance after this coup was settled.")]


def past_coup_data(coup: StoredCoup) -> PastCoupData:
    settled = coup.settled
    return {
        **hands_data(settled.coup),
        "serial": coup.serial,
        "shoe": settled.shoe,
        "number": settled.number,
        "bets": list(map(settlement_data, settled.settlements)),
        "net": str(settled.net),
        "balance": str(coup.balance),
    }


class DealtCoupData(PastCoupData, FramedCoupData):
    pass


def dealt_coup_data(coup: StoredCoup) -> DealtCoupData:
    return {**past_coup_data(coup), **framed_coup_data(coup.settled.coup)}


_EndedBy = Literal[EndedBy, "export"]


class ShoeData(TypedDict):
    number: int
    commitment: Annotated[str, Field("SHA-256 of the secret and the table's rules.")]
    seed: Annotated[str | None, Field("The player's seed. Nothing is dealt until it is given.")]
    secret: Annotated[
        str | None, Field("Null while the shoe is in play, or if `ended_by` is `export`.")
    ]
    ended_by: Annotated[
        _EndedBy | None,
        Field("`export`: the shoe was exported while in play, and so without its secret."),
    ]
    coups: int
    burn_card: CardText | None
    burned: Annotated[int | None, Field("Cards burned, the shown one included.")]
    cards_left: int
    cut_card_out: bool


def shoe_data(stored: StoredTable, shoe: StoredShoe, coups: int) -> ShoeData:
    """Return the shoe as it stood after `coups` of its coups."""
    dealt = stored.dealt(shoe)
    gone = dealt.burned + sum(map(len, map(cards_from_shoe, dealt.coups[:coups]))) if dealt else 0
    ended_by = shoe.ended_by if coups == shoe.coups else None
    return {
        "number": shoe.number,
        "commitment": shoe.commitment,
        "seed": shoe.seed,
        "secret": shoe.secret if ended_by and shoe.secret else None,
        "ended_by": cast(_EndedBy | None, ended_by),
        "coups": coups,
        "burn_card": str(dealt.burn_card) if dealt and dealt.burn_card else None,
        "burned": dealt.burned if dealt else None,
        "cards_left": 52 * stored.table.decks - gone,
        "cut_card_out": dealt is not None and coups >= dealt.cut_card_coup,
    }


class TableData(TypedDict):
    rules: TableRulesData
    bankroll: Annotated[AmountText, Field("What the table opened with.")]
    balance: AmountText
    coups: Annotated[int, Field("How many coups have been dealt. The next is `coups + 1`.")]
    top_ups: int
    last_played: Annotated[
        str | None, Field("In UTC. Null if only older releases played at this table.")
    ]
    is_copy: Annotated[
        bool,
        Field("Whether an import added this table as a copy, because the two histories differed."),
    ]
    shoe: Annotated[ShoeData, Field("The shoe that the next coup comes from.")]


def table_data(stored: StoredTable) -> TableData:
    shoe = stored.current_shoe()
    return {
        "rules": table_rules_data(stored.table),
        "bankroll": str(stored.bankroll),
        "balance": str(stored.balance),
        "coups": shoe.earlier_coups + shoe.coups,
        "top_ups": stored.top_up_count(),
        "last_played": stored.last_played(),
        "is_copy": stored.is_copy(),
        "shoe": shoe_data(stored, shoe, shoe.coups),
    }


def _recorded_coup(settled: SettledCoup) -> ShoeRecordCoup:
    entry: ShoeRecordCoup = {
        "cards": write_cards(settled.coup.cards),
        "bets": [
            {"bet": bet.name, "stake": str(bet.stake), "net": str(bet.net)}
            for bet in settled.settlements
        ],
    }
    if drawn := multipliers_text(settled.coup):
        entry["multipliers"] = drawn
    return entry


def record_data(stored: StoredTable, shoe: StoredShoe) -> ShoeRecord:
    """Return the record of a shoe that was ended at this table.

    The coups come from the database, and are not dealt again from the secret, so that
    `baccarat verify` checks what was really played.
    """
    assert shoe.seed is not None
    coups = stored.coups(shoe.earlier_coups + 1, shoe.earlier_coups + shoe.coups)
    return {
        "format": RECORD_FORMAT,
        "version": record_version(stored.table),
        "shoe": shoe.number,
        "commitment": shoe.commitment,
        "secret": shoe.secret,
        "seed": shoe.seed,
        "rules": stored.rules,
        "burn_card": shoe_data(stored, shoe, shoe.coups)["burn_card"],
        "ended_by": cast(EndedBy, shoe.ended_by),
        "coups": [_recorded_coup(coup.settled) for coup in coups],
    }
