"""The results that the roads are made from, and parsing them from text or coups."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.coup import Coup, facts_of
from baccarat.game.drawing import Side
from baccarat.game.words.names import side_letter
from baccarat.i18n import _, number, quoted

MOST_RESULTS = 10_000  # This is more than a hundred shoes.


class Result(NamedTuple):
    """What the roads record about one coup."""

    winner: Side
    player_pair: bool = False
    banker_pair: bool = False


Results: TypeAlias = str | Iterable[Coup | Result | str]

WINNER_WORDS = {
    word: side
    for side, words in {
        Side.PLAYER: "p player punto pelaaja 閒 闲 閑 閒家 闲家 閑家",
        Side.BANKER: "b j banker banco bank jakaja pankki pankkiiri 莊 庄 莊家 庄家",
        Side.TIE: "t tie draw egalite egalité égalite égalité tasapeli tasan 和 和局",
    }.items()
    for word in words.split()
}
_WORD = re.compile(r"[^\s,;|/\-–]+")


def parse_results(results: Results) -> list[Result]:
    """Return the results of coups, words or letters.

    Text may have separators, like "banker, player, tie", or be letters alone, like "BBPT".
    """
    parsed = []
    known = {side_letter(side).lower(): side for side in Side} | WINNER_WORDS
    for item in _WORD.findall(results) if isinstance(results, str) else results:
        if isinstance(item, Result):
            parsed.append(item)
        elif isinstance(item, Coup):
            outcome, opening, _cards = facts_of(item)
            parsed.append(Result(outcome.winner, opening.player_pair, opening.banker_pair))
        else:
            word = str(item).strip().lower()
            parts = [word] if word in known or not word else list(word)
            if not all(part in known for part in parts):
                message = _(
                    "{text} is not a result. Write B for Banker, P for Player and T for a tie, "
                    "like BBPTP.",
                    text=quoted(item),
                )
                raise BaccaratError(message, item)
            # One result over the limit is enough to refuse the input below.
            parsed += [Result(known[part]) for part in parts[: MOST_RESULTS + 1]]
        if len(parsed) > MOST_RESULTS:
            message = _("The roads take at most {most} results.", most=number(MOST_RESULTS))
            raise BaccaratError(message, results)
    return parsed
