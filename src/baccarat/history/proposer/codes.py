"""The meanings that a column's unknown words could have, such as 0, 1 and 2 or Blue and Red."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from math import log, perm

from baccarat.game.drawing import Side
from baccarat.history.cells.headings import name_words
from baccarat.history.cells.words import (
    VOID,
    Codes,
    called_totals,
    code_word,
    read_result,
    read_status,
    read_winner,
    words_in,
)
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.sample import SampleColumn, cached_by_column
from baccarat.history.proposer.weights import CLEAR_HEADING, HINT
from baccarat.history.rules.coup_facts import HANDS

MOST_WORDS = 8  # In a column of results, not counting the totals in its calls.
_USUAL_WORD = 5  # Seen this often, a second word for a side is no slip of the pen.
_VOID_WORD = -4.6  # The one unknown word of a column may be for a coup that was not played.


@cached_by_column
def unknown_words(column: SampleColumn, codes: Codes) -> dict[str, str]:
    """For each cell that is no known result, the word that a code would give a meaning to."""
    sides = {text: read_result(text, codes) for text in column.values}
    letters = {code_word(t): side for t, side in sides.items() if side and len(code_word(t)) == 1}
    others = {code_word(text) for text, side in sides.items() if not side}
    # Among other unknown words B may be blue, and beside B a J is not Jakaja.
    unsure = len(others) > 1 and max(map(len, others)) == 1
    unsure = unsure or len(letters) == len(sides) - len(others) > len(set(letters.values()))
    texts = [t for t, side in sides.items() if not side or (unsure and code_word(t) not in codes)]
    in_calls = len(set(map(code_word, texts))) > len(Side)
    phrases = {
        text: words_in(text) if words_in(text) and (in_calls or called_totals(text)) else None
        for text in texts
    }
    # Of "Blue wins 7 over 6" and "Red wins 9 over 2", only blue and red tell the winner.
    phrases_with = Counter(word for phrase in set(phrases.values()) for word in set(phrase or ()))
    words = {}
    for text, phrase in phrases.items():
        distinctive = [word for word in phrase or () if phrases_with[word] == 1]
        words[text] = (
            distinctive[0]
            if len(distinctive) == 1
            else " ".join(phrase)
            if phrase
            else code_word(text)
        )
    return words


def _side_words(reading: Candidate) -> dict[str, Side]:
    """The words that are in the headings of one hand only, such as blue in "Blue cards"."""
    headings = [
        {
            word
            for use in reading.of(f"{side}_cards", f"{side}_total")
            for column in use.columns
            for word in reading.sample.columns[column].words
        }
        for side in HANDS
    ]
    return {
        word: HANDS[word in headings[1]] for word in headings[0] ^ headings[1] if word.isalpha()
    }


def _hint_weight(word: str, side: Side, column: SampleColumn, side_words: dict[str, Side]) -> float:
    """What the headings, and the word's usual meaning, say for its standing for this side."""
    if side in {side_words.get(part) for part in name_words(word)}:
        return CLEAR_HEADING
    if status := read_status(word):
        # Win and Loss are seen from the side that the heading names, or else most often Player's.
        named = [side_words[word] for word in column.words if word in side_words]
        view = Side(column.side) if column.side else named[0] if named else Side.PLAYER
        meant = {"win": view, "push": Side.TIE, "lose": HANDS[view is Side.PLAYER]}[status]
        return (HINT if column.side or named or status == "push" else 1) * (side is meant)
    return HINT * (side in {read_winner(part, {}) for part in words_in(word)})


def codings(reading: Candidate, column: SampleColumn) -> Iterator[tuple[float, Codes]]:
    """Each way to give the unknown words a meaning, with its weight. It may leave rare ones out."""
    unknown = unknown_words(column, reading.codes)
    words = list(dict.fromkeys(unknown.values()))
    seen = {read_winner(text, reading.codes) for text in column.values if text not in unknown}
    unseen = [side for side in Side if side not in seen]
    if len(words) <= len(unseen):
        side_words = _side_words(reading) if words else {}
        options = [
            dict(zip(words, sides, strict=True)) for sides in permutations(unseen, len(words))
        ]
        hints = [
            sum(_hint_weight(*pair, column, side_words) for pair in o.items()) for o in options
        ]
        # Where a hint picks out one way, that way loses nothing by there being others.
        penalty = 0 if max(hints) >= HINT else log(perm(len(unseen), len(words)))
        yield from (
            (hint - max(hints) - penalty, o) for hint, o in zip(hints, options, strict=True)
        )
        if len(words) == 1 and seen:
            yield _VOID_WORD, {words[0]: VOID}
        return
    # There are more words than results, so each usual word means what it most often stands beside.
    winners_by_word = defaultdict[str, Counter[Side]](Counter)
    for text, known in zip(column.cells, reading.coups.known, strict=True):
        if known and text in unknown and len(words) <= MOST_WORDS:
            winners_by_word[unknown[text]][known.winner] += 1
    usual = {
        w: sides.most_common(1)[0][0]
        for w, sides in winners_by_word.items()
        if sides.total() >= _USUAL_WORD
    }
    yield -len(usual) * log(len(Side)), usual
