"""Explaining a coup or a settlement as plain text, for users of the library."""

from baccarat.game.cards import Cards
from baccarat.game.coup import Coup
from baccarat.game.play import SettledCoup
from baccarat.game.settlement import Settlement
from baccarat.game.words.explanations import coup_sentences, result_sentence
from baccarat.game.words.payouts import payout_sentence
from baccarat.i18n import current_language
from baccarat.languages import language


def explain(what: Coup | Cards | Settlement | SettledCoup, lang: str | None = None) -> str:
    """Explain a coup, a settlement or both, with one point on each line, in language `lang`."""
    with language(lang or current_language.get()):
        if isinstance(what, Settlement):
            return payout_sentence(what)
        if isinstance(what, SettledCoup):
            return "\n".join([explain(what.coup), *map(payout_sentence, what.settlements)])
        coup = what if isinstance(what, Coup) else Coup(what)
        return "\n".join([*coup_sentences(coup), result_sentence(coup)])
