"""Reading the marks for pairs in typed results, and refusing unclear ways of writing a pair.

The roads print a pair as a mark after the winner's letter, like B'. Some people write a second
letter instead, like Bp. That cannot be told from two coups, so the user is asked.
"""

import re
from collections.abc import Container, Mapping, Sequence

from baccarat.errors import BaccaratError
from baccarat.game.drawing import Side
from baccarat.i18n import _, prose, quoted

# The mark after a winner's letter, by whether Player has a pair and whether Banker has.
PAIR_MARKS = {(False, False): "", (True, False): ".", (False, True): "'", (True, True): ":"}
# Phones, word processors and Chinese keyboards type these in place of the plain marks.
PLAIN_MARKS = str.maketrans("’‘′´＇．：", "'''''.:")
WORD = re.compile(r"[^\s,;，、；|/\-–]+")
_LETTER_AND_MARK = re.compile(r"[^'.:](?:'\.|\.'|['.:])?|.")
# In "B.P.B" the marks are more likely to separate the letters than to stand for pairs.
MARKS_AS_SEPARATORS = re.compile(r"[^\W\d]([.:])(?:[^\W\d]\1)+[^\W\d]\1?")
# Some scorecards write a pair as a small letter after the winner's capital, like "Bp".
_SMALL_PAIR_LETTERS = re.compile(r"[BPJT][bpj]{1,2}(?![a-z])")
_MOST_LETTERS_FOR_A_COUP = 3  # These are the winner's letter, and one for each pair.


class UnclearResults(BaccaratError):
    """Some results can be read in two ways. The message asks which was meant."""


def marked_letters(word: str, letters: Container[str]) -> list[str]:
    """Split a word into letters, each with its mark. Return [] if it holds anything else."""
    entries = _LETTER_AND_MARK.findall(word)
    return entries if all(entry[0] in letters for entry in entries) else []


def marked_entries(line: str, letters: Container[str]) -> list[str]:
    """Split a line of a file, like "b' p. t", into letters that keep their marks for pairs.

    Return an empty list unless the line has only `letters`, and marks a pair.
    """
    text = line.translate(PLAIN_MARKS)
    if not re.search("['.:]", text):
        return []
    entries = []
    for word in WORD.findall(text):
        found = marked_letters(word, letters)
        if not found or MARKS_AS_SEPARATORS.fullmatch(word):
            return []
        entries += found
    return entries


def marked_pairs(entry: str) -> tuple[bool, bool]:
    """Return whether Player and Banker have a pair, from a letter with its mark, like "b'"."""
    return "." in entry or ":" in entry, "'" in entry or ":" in entry


def check_pair_letters(text: str, known: Mapping[str, Side]) -> None:
    """Raise `UnclearResults` if letters like "Bp" may be one coup with a pair, or several coups."""
    # With commas, a coup may be written with a space in it, as in "B, B p, T".
    has_commas = re.search("[,;，、；]", text)
    groups = [group.strip() for group in re.split("[,;，、；]" if has_commas else r"\s", text)]
    groups = [group for group in groups if WORD.search(group)]
    if unclear := _small_pair_letters(text, known) or _odd_group(groups, known):
        question = _("Is {text} one coup with a pair, or several coups?", text=quoted(unclear))
        several = _("For several coups, separate all the letters in the same way.")
        raise UnclearResults(prose([question, how_to_mark_pairs(), several]), unclear)


def _small_pair_letters(text: str, known: Mapping[str, Side]) -> str | None:
    for word in WORD.findall(text):
        if _SMALL_PAIR_LETTERS.search(word) and _winners_in(word, known):
            return str(word)
    return None


def _odd_group(groups: Sequence[str], known: Mapping[str, Side]) -> str | None:
    """Return a group of letters like "BP" that stands out among groups of one coup each."""
    winners = [_winners_in(group, known) for group in groups]
    sizes = list(map(len, winners))
    # A group can stand out only if all are results, some are single, and each could be one coup.
    if 0 in sizes or 1 not in sizes or max(sizes) > _MOST_LETTERS_FOR_A_COUP:
        return None
    if len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0]:
        # The letters are just cut into equal groups for easier reading, with the rest in the last.
        return None
    # A repeated letter like "PP" is usually a run, copied from a column of the big road. But if
    # other results are written as whole words, "PP" more likely means a Player pair.
    has_words = any(len(word) > 2 and word.lower() in known for word in " ".join(groups).split())
    for group, (first, *rest) in zip(groups, winners, strict=True):
        is_run = set(rest) == {first} and not has_words
        if rest and Side.TIE not in rest and not is_run:
            return group
    return None


def _winners_in(group: str, known: Mapping[str, Side]) -> list[Side]:
    """Return the winners in some words and letters, or [] if there is anything else."""
    winners = []
    for word in WORD.findall(group.lower().translate(PLAIN_MARKS)):
        found = [word] if word in known else [entry[0] for entry in marked_letters(word, known)]
        if not found:
            return []
        winners += [known[name] for name in found]
    return winners


def how_to_mark_pairs() -> str:
    return _("After the winner's letter, ' marks a Banker pair, . a Player pair and : both.")
