"""Build the `Ambiguity` that asks the user about a file.

It gives the reason for asking, the rows that show the problem, and the *offers*: complete readings
that the user can choose from.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, permutations

from baccarat.game.drawing import Side
from baccarat.history.ambiguity import Ambiguity, Offer, preview_of
from baccarat.history.cells.words import (
    BOTH,
    FAULT,
    NONE,
    VOID,
    code_word,
    read_pairs,
    read_result,
    tidy,
)
from baccarat.history.columns.layout import CARD_ROLES, ColumnLayout, ColumnUse
from baccarat.history.formats.lists import split_results
from baccarat.history.proposer.candidate import Candidate
from baccarat.history.proposer.codes import MOST_WORDS
from baccarat.history.proposer.inference_notes import codes_words
from baccarat.history.proposer.money import AMOUNT_ROLES, STAKE_ROLES
from baccarat.history.proposer.results import RESULT_ROLES
from baccarat.history.rules.coup_facts import HANDS
from baccarat.history.settings import ROLES
from baccarat.i18n import _, all_of, join_clauses, labelled, ngettext, prose, quoted

MOST_OFFERS = 6
_MOST_NAMED = 6  # The most columns that the description of an offer names.


def _meanings(reading: Candidate) -> dict[int, str]:
    """Map each column's index to its role in words."""
    meanings = dict.fromkeys(range(len(reading.sample.columns)), _("not used, and so not checked"))
    uses = sorted((u for u in reading.uses if u.role != "ignore"), key=lambda use: not use.part)
    return meanings | {column: use.meaning for use in uses for column in use.columns}


def _describe(reading: Candidate, columns: Sequence[int], words: Sequence[str]) -> str:
    """Describe how a reading takes these columns and words, and how many rows it finds wrong."""
    grid, meanings = reading.sample.grid, _meanings(reading)
    parts = [labelled(quoted(grid.name(c)), meanings[c]) for c in columns[:_MOST_NAMED]]
    codes = {word: reading.codes[word] for word in words if word in reading.codes}
    parts += [codes_words(codes)] if codes else []
    if rows := len({row for row, _kind in reading.faults}):
        count = ngettext("{count} row then has a fault", "{count} rows then have faults", rows)
        return _("{reading} ({outcome})", reading=join_clauses(parts), outcome=count)
    return join_clauses(parts)


def _about_words(names: str, words: Sequence[str]) -> str:
    message = _("The column {name} has {words}. What does each stand for?")
    return message.format(name=names, words=all_of(map(quoted, words[:MOST_WORDS])))


def _reason(
    best: Candidate, offers: Sequence[Candidate], columns: Sequence[int], words: Sequence[str]
) -> tuple[str, str]:
    """Return the sentence that says why the user is asked, and the role that is most in doubt."""
    grid, hands = best.sample.grid, [f"{side}_cards" for side in HANDS]
    roles_found = {*best.unused.values(), *(use.role for use in best.uses)}
    if (
        not best.has_coups
        and len(lacking := [role for role in hands if role not in roles_found]) == 1
    ):
        return _("No column was found for {meaning}.", meaning=_(ROLES[lacking[0]])), lacking[0]
    if not (offers or {*best.unused.values()} - {*STAKE_ROLES, *AMOUNT_ROLES}):
        headless = [] if any(grid.names) else [_("No header row was recognised.")]
        needed = _("A history has a row for each coup, under a header such as {example}.")
        example = needed.format(example="player_cards,banker_cards,winner")
        return prose(
            [*headless, _("No column of cards, totals or winners was found."), example]
        ), "winner"
    if best.unused:
        role = next(iter(best.unused.values()))
        names = grid.quoted_names(c for c, its_role in best.unused.items() if its_role == role)
        message = _("{names} could be read as {meaning}, but the coups do not confirm that.")
        return message.format(names=names, meaning=quoted(_(ROLES[role]))), role
    coded = [
        c for use in best.uses_of("winner", "bet") for c in use.columns if use.basis != "named"
    ]
    if words and coded and not columns:
        return _about_words(grid.quoted_names(coded), words), "winner"
    if best.doubtful or not best.has_coups:
        use = (best.doubtful or offers[0].uses_of(*CARD_ROLES, *RESULT_ROLES) or offers[0].uses)[0]
        message = _("{names} could be read as {meaning}, but that is not certain.")
        names = grid.quoted_names(use.columns)
        return message.format(names=names, meaning=quoted(use.meaning)), "winner"
    message = _("There is more than one way to read {names}, and the ways give different results.")
    return message.format(names=grid.quoted_names(columns or coded)), "winner"


def question(best: Candidate, offers: Sequence[Candidate]) -> Ambiguity:
    """Return the question about `best`. `offers` are the readings to choose from, best first."""
    meanings, given = list(map(_meanings, offers)), best.sample.settings.codes
    disputed = [c for c in range(len(best.sample.columns)) if len({m[c] for m in meanings}) > 1]
    doubtful = [*best.unused, *(column for use in best.doubtful for column in use.columns)]
    inferred_words = dict.fromkeys(
        word for offer in offers for word in offer.codes if word not in given
    )
    words = [word for word in inferred_words if all(o.codes.get(word) != NONE for o in offers)]
    # If the two best offers give every column the same role, the question is about the words.
    top_two_differ = [c for c in disputed if meanings[0][c] != meanings[1][c]]
    reason, role = _reason(best, offers, top_two_differ, words)
    # `best` stands in where there are fewer than two offers.
    first, second, *_rest = *offers, best, best
    described = sorted({*disputed, *doubtful}) or ([] if words else first.layout().columns(*ROLES))
    differing = [word for word in words if len({o.codes.get(word) for o in offers}) > 1]
    differing = differing if described and differing else words
    # Show the rows on which the two best offers disagree, or else those with faults.
    rows = {row for row, _kind in (first.faults ^ second.faults) or first.faults}
    shown = [best.sample.grid.sample[row] for row in sorted(rows)]
    return Ambiguity(
        reason,
        [
            Offer(o.layout().settings(with_unused=True), _describe(o, described, differing))
            for o in offers
        ],
        preview_of(first.layout(), shown),
        words,
        role,
    )


def question_about_word(
    layout: ColumnLayout, use: ColumnUse, word: str, row: list[str]
) -> Ambiguity:
    """Return the question about an unknown word that came up while the rows were being read.

    Any other unknown words in the sample of that column are asked about at the same time.
    """
    read = read_pairs if use.role == "pairs" else read_result
    rows = [row, *(other for other in layout.grid.sample if other != row)]
    texts = [other[use.columns[0]] for other in rows]
    if use.role == "results":
        texts = [entry for text in texts for entry in split_results(tidy(text), layout.codes)]
    meanings_read = {text: read(text, layout.codes) for text in [word, *texts] if text.strip()}
    meanings_read.pop(layout.grid.names[use.columns[0]], None)
    unknown = [text for text, meaning in meanings_read.items() if meaning is None] or [word]
    words = list(dict.fromkeys(map(code_word, unknown)))[:MOST_WORDS]
    unseen = [side for side in Side if side not in meanings_read.values()]
    meanings: list[Sequence[str]]
    if use.role == "pairs":
        meanings = [*islice(permutations([NONE, *HANDS, BOTH], min(len(words), 4)), MOST_OFFERS)]
    else:
        meanings = [*permutations(unseen or Side, len(words))]
        meanings += [[meaning] * len(words) for meaning in (VOID, FAULT) if len(unseen) < len(Side)]
    offers = []
    for codes in (dict(zip(words, meaning, strict=False)) for meaning in meanings):
        complete = replace(layout, codes={**layout.codes, **codes}).settings(with_unused=True)
        offers.append(Offer(complete, codes_words(codes)))
    shown = [other for other in rows if other[use.columns[0]] in unknown] or [row]
    reason = _about_words(layout.grid.quoted_names(use.columns), words)
    return Ambiguity(reason, offers, preview_of(layout, shown), words)
