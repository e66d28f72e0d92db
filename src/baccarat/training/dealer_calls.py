"""The five calls that a dealer can make after the first four cards: a third card, or the result."""

from baccarat.game.coup import Coup
from baccarat.game.drawing import Side
from baccarat.i18n import _

DEALER_CALLS = ("card-player", "card-banker", "player-wins", "banker-wins", "tie")


def call_for(coup: Coup) -> str:
    """Return the right call for a coup as it stands, finished or not."""
    if coup.next:
        return f"card-{coup.next}"
    return "tie" if coup.winner is Side.TIE else f"{coup.winner}-wins"


def call_words() -> dict[str, str]:
    words = _("Card to Player"), _("Card to Banker"), _("Player wins"), _("Banker wins"), _("Tie")
    return dict(zip(DEALER_CALLS, words, strict=True))
