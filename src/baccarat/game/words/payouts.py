"""Sentences that explain a bet's payout, with the real cards and numbers."""

from fractions import Fraction

from baccarat.game.bets import Payline, multiplied_pays
from baccarat.game.coup import facts_of
from baccarat.game.settlement import Settlement, multipliers_applied
from baccarat.game.table import MAIN_BETS
from baccarat.game.words.bets import reason_words
from baccarat.game.words.losses import loss_sentence
from baccarat.game.words.names import card_face, pay_number
from baccarat.i18n import _, money, number, prose


def rounded_words(exact: Fraction, paid: Fraction) -> str:
    """Return the amount paid, with the exact amount before it if the two differ."""
    if exact == paid:
        return number(paid, 2)
    shown = number(exact, 2 if (exact * 100).denominator == 1 else None)
    if paid < exact:
        return _("{exact}, rounded down to {paid}", exact=shown, paid=number(paid, 2))
    return _("{exact}, rounded up to {paid}", exact=shown, paid=number(paid, 2))


def payout_sentence(settled: Settlement) -> str:
    """Explain a settlement: the result of its payline, and then any fee."""
    result = _result_words(settled)
    if not settled.fee:
        return result
    fee = _(
        "The fee is {stake} × {share} = {fee}, so the net is {net}.",
        stake=money(settled.stake),
        share=pay_number(settled.bet.fee),
        fee=rounded_words(Fraction(settled.stake) * settled.bet.fee, Fraction(settled.fee)),
        net=money(settled.net, signed=True),
    )
    return prose([result, fee])


def _result_words(settled: Settlement) -> str:
    line, stake = settled.line, Fraction(settled.stake)
    net = Fraction(settled.net) + Fraction(settled.fee)
    values = {"bet": settled.bet.title, "stake": money(settled.stake), "net": number(net, 2)}
    if line is None:
        lost = _("{stake} on {bet} loses.", **values)
        if not settled._coup or settled.name in MAIN_BETS:
            return lost
        return prose([lost, loss_sentence(settled.bet, facts_of(settled._coup))])
    values["why"] = reason_words(line)
    if settled.status == "push":
        return _("{stake} on {bet} is a push, and the stake comes back. {why}.", **values)
    if line.pays < 0:
        return _(
            "{stake} on {bet} loses {loss}. {why}, which loses {times} × the stake.",
            loss=number(-net, 2),
            times=pay_number(-line.pays),
            **values,
        )
    if settled.multiplier > 1:
        return _multiplied_win_words(settled, line, net, values)
    if line.commission:
        return _(
            "{stake} on {bet} wins {net}. {why}, which pays even money less {rate}% commission. "
            "The commission is {stake} × {share} = {commission}.",
            rate=number(100 * (1 - line.pays)),
            share=pay_number(1 - line.pays),
            commission=rounded_words(stake * (1 - line.pays), stake - net),
            **values,
        )
    return _(
        "{stake} on {bet} wins {net}. {why}, which pays {pays} to 1: {stake} × {pays} = {win}.",
        pays=pay_number(line.pays),
        win=rounded_words(stake * line.pays, net),
        **values,
    )


def _multiplied_win_words(
    settled: Settlement, line: Payline, net: Fraction, values: dict[str, str]
) -> str:
    """Work through a win that the coup's cards multiplied. `net` is the win before the fee."""
    applied = multipliers_applied(line, settled._coup) if settled._coup else ()
    multiplier = number(settled.multiplier)
    factors = " × ".join(f"{value} ({card_face(card)})" for card, value in applied)
    product = f"{factors} = {multiplier}" if len(applied) > 1 else factors
    if line.commission:
        message = _(
            "{stake} on {bet} wins {net}. {why}, which pays even money. The multiplier is "
            "{product}, and the commission is taken on the stake alone: "
            "{stake} × ({multiplier} − {share}) = {win}."
        )
    else:
        message = _(
            "{stake} on {bet} wins {net}. {why}, which pays {pays} to 1. The multiplier is "
            "{product}: {stake} × {pays} × {multiplier} = {win}."
        )
    exact = Fraction(settled.stake) * multiplied_pays(line, settled.multiplier)
    return message.format(
        product=product,
        multiplier=multiplier,
        pays=pay_number(line.pays),
        share=pay_number(1 - line.pays),
        win=rounded_words(exact, net),
        **values,
    )
