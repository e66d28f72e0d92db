"""Describing a bet's paylines in words."""

from baccarat.game.bets import Bet, Payline, When, is_otherwise
from baccarat.game.conditions import number_words
from baccarat.game.files.bet_format import offered_document
from baccarat.game.words.groups import group_words, multiplied_phrase
from baccarat.game.words.names import pay_words
from baccarat.game.words.when import when_phrases
from baccarat.i18n import _, join_clauses, join_conditions, number


def condition_words(line: Payline) -> str:
    """Return a payline's conditions as a phrase to put inside a sentence."""
    if is_otherwise(line):
        return _("no earlier payline applies")
    return join_conditions([*when_phrases(dict(line.when)), *map(group_words, line.has)])


def reason_words(line: Payline) -> str:
    """Return a payline's conditions as a phrase that starts with a capital letter."""
    words = condition_words(line)
    return words[0].upper() + words[1:]


def line_words(line: Payline | None) -> str:
    """Describe a payline in a list of them. None stands for the coups that match no payline."""
    if line is None:
        return _("Anything else")
    if line.multiplied_by is None:
        return reason_words(line)
    multiplied = multiplied_phrase(line.multiplied_by)
    return _("{reason} ({multiplied})", reason=reason_words(line), multiplied=multiplied)


def line_pay_words(line: Payline) -> str:
    """Return what a payline pays, like "8 to 1" or "10% of the meter"."""
    if line.meter == 1:
        return _("the meter")
    if line.meter:
        return _("{share}% of the meter", share=number(100 * line.meter))
    return pay_words(line.pays)


def pay_rows(bet: Bet) -> list[tuple[str, str]]:
    """Return what the bet pays and when, for each payline or each length of its streak."""
    if bet.streak:
        return [(pay_words(pays), length_words(length)) for length, pays in bet.streak.pays]
    return [(line_pay_words(line), line_words(line)) for line in bet.lines]


def length_words(length: int) -> str:
    return _("A streak of {length}", length=length)


def _when_words(when: When) -> str:
    return join_conditions(when_phrases(dict(when)))


def _offered_sentence(bet: Bet) -> str:
    cases = (
        _(
            "{player} against {banker}",
            player=number_words(entry["player_start"]),
            banker=entry["banker_start"],
        )
        for entry in offered_document(bet)
    )
    return _(
        "The bet is made after the first four cards, and only on these totals of Player and "
        "Banker: {cases}.",
        cases=join_clauses(cases),
    )


def terms_sentences(bet: Bet) -> list[str]:
    """Return the rules of a bet that its paylines do not show. An ordinary bet has none."""
    sentences = []
    if bet.fee:
        message = _("A fee of {rate}% is paid on top of the stake, and is never given back.")
        sentences.append(message.format(rate=number(100 * bet.fee)))
    if bet.offered:
        sentences.append(_offered_sentence(bet))
    if bet.streak:
        message = _(
            "The streak grows with each coup in which {when}. The longest length that is listed "
            "ends the bet, and a length that is not listed loses."
        )
        sentences.append(message.format(when=_when_words(bet.streak.when)))
    if bet.streak and bet.streak.ignore:
        message = _("A coup does not count if {when}.")
        sentences.append(message.format(when=_when_words(bet.streak.ignore)))
    return sentences
