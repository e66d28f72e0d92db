"""The results that the roads are made from, and parsing them from text or coups."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.coup import Coup, facts_of
from baccarat.game.drawing import Side
from baccarat.game.words.names import side_letter
from baccarat.i18n import _, number, prose, quoted
from baccarat.roads.pairs import (
    MARKS_AS_SEPARATORS,
    PLAIN_MARKS,
    WORD,
    UnclearResults,
    check_pair_letters,
    how_to_mark_pairs,
    marked_letters,
    marked_pairs,
)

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


def parse_results(results: Results) -> list[Result]:
    """Return the results of coups, words or letters.

    Text may have separators, like "banker, player, tie", or be letters alone, like "BBPT". A letter
    may have a mark for a pair, as in "B' P. T:".
    """
    known = {side_letter(side).lower(): side for side in Side} | WINNER_WORDS
    parsed: list[Result] = []
    words: list[str] = []
    for item in WORD.findall(results) if isinstance(results, str) else results:
        if isinstance(item, Result):
            parsed.append(item)
        elif isinstance(item, Coup):
            outcome, opening, _cards = facts_of(item)
            parsed.append(Result(outcome.winner, opening.player_pair, opening.banker_pair))
        else:
            words.append(str(item).strip())
            parsed += _results_of_word(words[-1], known)
        if len(parsed) > MOST_RESULTS:
            message = _("The roads take at most {most} results.", most=number(MOST_RESULTS))
            raise BaccaratError(message, results)
    check_pair_letters(results if isinstance(results, str) else ",".join(words), known)
    return parsed


def _results_of_word(word: str, known: Mapping[str, Side]) -> list[Result]:
    """Return the results of a word like "banker", or of letters like "BB'P"."""
    text = word.lower().translate(PLAIN_MARKS)
    if text in known:
        return [Result(known[text])]
    entries = marked_letters(text, known)
    if entries and MARKS_AS_SEPARATORS.fullmatch(text):
        question = _(
            "Do the marks in {text} stand for pairs, or do they only separate the results? Put a "
            "space between the results, and keep a mark only for a pair."
        )
        raise UnclearResults(question.format(text=quoted(word)), word)
    if entries:
        return [Result(known[entry[0]], *marked_pairs(entry)) for entry in entries]
    if text[:1] in known and re.fullmatch(r"\d+['.:]?", text[1:]):
        question = _(
            "Is the number in {text} a total, a count of wins or a count of ties? Write a letter "
            "for each coup and no numbers, like BBTP."
        )
        raise UnclearResults(question.format(text=quoted(word)), word)
    message = _(
        "{text} is not a result. Write B for Banker, P for Player and T for a tie, like BBPTP.",
        text=quoted(word),
    )
    raise BaccaratError(prose([message, how_to_mark_pairs()]), word)
