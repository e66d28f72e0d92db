"""The Lab's summaries in plain sentences, and the labels of its figures."""

from collections.abc import Sequence

from baccarat.game.bets import Bet, has_meter
from baccarat.game.words.names import pay_words
from baccarat.i18n import _, money, ngettext, number, percent, prose, quoted
from baccarat.odds import BetOdds
from baccarat.odds.output import tables
from baccarat.odds.output.variants import meter_sentences
from baccarat.odds.risks.output import ahead_words, percentile_words, ruin_rows, staked_row
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.results import share_words

# Above this chance of winning, "once in N coups" is too coarse, so say "N coups in 100".
_FREQUENT_WIN_CHANCE = 0.2


def _cost_sentence(priced: BetOdds) -> str:
    if priced.bet.fee:
        return tables.average_sentence(priced)
    if priced.house_edge > 0:
        message = _("On average {bet} costs you {amount} for every 100 that you stake.")
    elif priced.house_edge < 0:
        message = _("On average {bet} wins you {amount} for every 100 that you stake.")
    else:
        message = _("On average {bet} breaks even.")
    amount = number(abs(priced.house_edge) * 100, 2)
    return message.format(bet=quoted(priced.bet.title), amount=amount)


def _how_often(priced: BetOdds) -> str:
    chance = priced.hit_rate
    if not chance:
        return _("It never wins.")
    if priced.bet.offered or priced.bet.streak:  # Such a bet is not decided on every coup.
        return _("The chance that the bet wins is {chance}.", chance=share_words(chance))
    if chance > _FREQUENT_WIN_CHANCE:
        return _("It wins about {count} coups in 100.", count=round(chance * 100))
    return _("It wins about once in {count} coups.", count=number(round(1 / chance)))


def bet_summary(priced: BetOdds) -> str:
    return prose([_cost_sentence(priced), _how_often(priced), *meter_sentences(priced)])


def bet_figures(priced: BetOdds) -> list[tuple[str, str]]:
    resolved = priced.house_edge_resolved
    return [
        (_("House edge"), percent(priced.house_edge, 4)),
        (_("Edge without pushes"), "–" if resolved is None else percent(resolved, 4)),
        (_("Chance to win"), percent(priced.hit_rate, 4)),
        (_("Share of stakes paid back"), percent(priced.return_to_player, 4)),
        (_("Typical swing (standard deviation)"), number(priced.standard_deviation, 4)),
        (_("Variance"), number(priced.variance, 4)),
        (_("Largest pay"), pay_words(priced.largest_pay)),
        (_("Largest win at the table's limit"), money(priced.largest_liability)),
    ]


def other_decks_note(at_table: BetOdds, decks: int) -> str:
    return ngettext(
        "If you play it, the table deals from {count} deck, where its house edge is {edge}.",
        "If you play it, the table deals from {count} decks, where its house edge is {edge}.",
        decks,
        edge=percent(at_table.house_edge),
    )


def why_not_in_shoe(bet: Bet, meter: str | None) -> str | None:
    """Say why a bet has no edge on the next coup alone, or return None if it has one."""
    if bet.streak:
        return _("It lasts for several coups. Price it under “Your bet”.")
    if has_meter(bet) and meter is None:
        return _("Its edge depends on the meter, which you can give under “Your bet”.")
    return None


def shoe_title(bet: Bet) -> str:
    return _("{title} (when offered)", title=bet.title) if bet.offered else bet.title


def shoe_summary(bets: Sequence[BetOdds]) -> str:
    favourable = sum(bet.house_edge < 0 for bet in bets)
    if favourable:
        opening = ngettext(
            "{count} bet below favours you on the next coup.",
            "{count} bets below favour you on the next coup.",
            favourable,
        )
    else:
        opening = _("No bet below favours you on the next coup.")
    best = min(bets, key=lambda bet: bet.house_edge)
    return prose([opening, _cost_sentence(best), _("No other does better.")])


def trip_figures(risk: Risk) -> list[list[str]]:
    """Return the labelled figures. The page's strip repeats the first two."""
    return [
        [_("Average result"), money(risk.mean, signed=True)],
        *ruin_rows(risk),
        [_("Chance of ending ahead"), ahead_words(risk)],
        staked_row(risk),
        [_("Typical swing (standard deviation)"), money(risk.standard_deviation)],
    ]


def _evening_row(share: int, net: str) -> list[str]:
    """Describe the percentile `share` of an evening's net as, for example, "The worst 1 in 20"."""
    one_in = 100 // min(share, 100 - share)
    if share < 50:
        return [_("The worst 1 in {count}", count=one_in), _("{net} or worse", net=net)]
    if share > 50:
        return [_("The best 1 in {count}", count=one_in), _("{net} or better", net=net)]
    return [_("The middle one"), net]


def evening_rows(risk: Risk) -> list[list[str]]:
    return [_evening_row(share, net) for share, net in percentile_words(risk).items()]
