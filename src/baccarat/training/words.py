"""The titles of the drills and of the first learner, in the current language."""

from baccarat.i18n import _


def drill_words() -> dict[str, tuple[str, str]]:
    """Return each drill's title and a sentence on what it practises."""
    return {
        "totals": (_("Totals"), _("Add up a hand at a glance.")),
        "player": (_("Player's draw"), _("Decide whether Player takes a third card.")),
        "banker": (_("Banker's draw"), _("Decide for Banker, on every cell of the chart.")),
        "coup": (_("Whole coup"), _("Deal and call a coup with no prompts.")),
        "payouts": (_("Payouts"), _("Pay bets, with commission and side bets.")),
        "errors": (
            _("Spot the error"),
            _("Watch another dealer, and find the slip if there is one."),
        ),
        "settle": (_("Full table"), _("Deal, take and pay for up to seven seats.")),
    }


def learner_words(name: str) -> str:
    return name or _("First learner")
