"""List the meanings that a column's unknown words could have, such as 0, 1 and 2, or Blue and Red.

A *call* is a result as a dealer would announce it, such as "Blue wins 7 over 6".
"""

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

MOST_WORDS = 8  # The most different words in a column of results, ignoring the totals in calls.
_USUAL_WORD = 5  # A word that comes this often is taken to be meant, and not a typing mistake.
_VOID_WORD = -4.6  # The weight of a column's only unknown word standing for a void coup.


@cached_by_column
def unknown_words(column: SampleColumn, codes: Codes) -> dict[str, str]:
    """Map each cell that is not a known result to the word in it that needs a meaning."""
    sides = {text: read_result(text, codes) for text in column.values}
    letters = {code_word(t): side for t, side in sides.items() if side and len(code_word(t)) == 1}
    others = {code_word(text) for text, side in sides.items() if not side}
    # Known letters are not always to be trusted. Among unknown letters, B may stand for blue. And
    # if both B and J (for the Finnish Jakaja) occur, they are unlikely both to mean Banker.
    unsure = len(others) > 1 and max(map(len, others)) == 1
    unsure = unsure or len(letters) == len(sides) - len(others) > len(set(letters.values()))
    texts = [t for t, side in sides.items() if not side or (unsure and code_word(t) not in codes)]
    # More different texts than there are results suggests calls, whose totals vary.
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
    """Return the words that are in only one hand's headings, such as blue in "Blue cards"."""
    headings = [
        {
            word
            for use in reading.uses_of(f"{side}_cards", f"{side}_total")
            for column in use.columns
            for word in reading.sample.columns[column].words
        }
        for side in HANDS
    ]
    return {
        word: HANDS[word in headings[1]] for word in headings[0] ^ headings[1] if word.isalpha()
    }


def _hint_weight(word: str, side: Side, column: SampleColumn, side_words: dict[str, Side]) -> float:
    """Weigh `word` standing for `side`, by the headings and by the word's usual meaning."""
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
    """Yield each way to give the unknown words meanings, as a weight and the new codes.

    Rare words may be left without a meaning. The user is asked about them when their row is read.
    """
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
        # Without a hint the options share the probability equally. With one, the option that it
        # points to takes no penalty.
        penalty = 0 if max(hints) >= HINT else log(perm(len(unseen), len(words)))
        yield from (
            (hint - max(hints) - penalty, o) for hint, o in zip(hints, options, strict=True)
        )
        if len(words) == 1 and seen:
            yield _VOID_WORD, {words[0]: VOID}
        return
    # There are more words than results, so each common word is given the winner that most often
    # comes in the same row.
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
