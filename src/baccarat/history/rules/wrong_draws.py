"""Say in words which draw of a coup broke the rules."""

from baccarat.game.drawing import NATURALS, Chart, Reason, Side
from baccarat.game.words.drawing import player_rule_sentence, player_stood_sentence
from baccarat.game.words.names import side_name
from baccarat.history.rules.coup_facts import Deal, facts_of_deal
from baccarat.i18n import _


def wrong_draw_sentences(deal: Deal, player_third: str, chart: Chart) -> list[str]:
    """Return what the first wrong draw was, and the rule that it broke, or [] if there is none.

    `player_third` is Player's third card as it should be shown, if there is one.
    """
    if (rule := facts_of_deal(deal, chart).wrong_decision) is None:
        return []
    # A deal holds Player's two-card total, Banker's, and then the value of each third card.
    hand, total = side_name(rule.side), deal[rule.side is Side.BANKER]
    if rule.draws:
        what = _("{hand} stood on {total}, and must draw.", hand=hand, total=total)
    else:
        what = _("{hand} drew on {total}, and must stand.", hand=hand, total=total)
    if rule.limit is None:
        why = _("Nobody draws after a natural, a two-card 8 or 9.")
    elif rule.reason is Reason.PLAYER_TOTAL:
        why = player_rule_sentence(rule.limit)
    elif rule.reason is Reason.PLAYER_STOOD:
        why = player_stood_sentence(rule.limit)
    else:
        why = _(
            "Player's third card is {card}, worth {value}, and against that Banker draws on "
            "0–{limit}.",
            card=player_third,
            value=deal[2],
            limit=rule.limit,
        )
        if rule.draws and facts_of_deal(deal, chart).player_total in NATURALS:
            why += " " + _("A three-card 8 or 9 is no natural.")
    return [what, why]
