"""Totals, the winner and marks. The cards show where they are, and so do they of each other."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any

from baccarat.game.drawing import Side, winner_of
from baccarat.history.cells.numbers import read_amount, read_score, read_whole
from baccarat.history.cells.words import (
    FAULT,
    VOID,
    Codes,
    code_word,
    read_flag,
    read_result,
    read_status,
    read_winner,
    tidy,
)
from baccarat.history.columns.evidence import Fit, fit
from baccarat.history.columns.layout import FLAGS, PAIRS, TOTALS, WINS, Use
from baccarat.history.columns.readers.statements import StatementReader, value_in
from baccarat.history.columns.worksheet import MOST_TRIED, Worksheet
from baccarat.history.doubts import Doubt
from baccarat.history.formats.lists import split_results
from baccarat.history.rules.rulings import deal_of, facts, is_pair
from baccarat.history.settings import Settings
from baccarat.i18n import _, all_of, quoted

_MOST_WORDS = 8  # In a column of results.
_USUAL_WORD = 5  # Seen this often, a second word for a side is no slip of the pen.
_SURE = 4  # The weight that a second column for a role needs before it may show faults.


def _stated(work: Worksheet, use: Use) -> list[Any]:
    cells = work.cells[use.columns[0]]
    values = {text: value_in(text, use, work.layout.codes) for text in set(cells)}
    return [None if values[text] in (VOID, FAULT) else values[text] for text in cells]


def _right(work: Worksheet, role: str) -> list[object]:
    if role in PAIRS:
        return [is_pair(hands[PAIRS.index(role)]) for hands in work.hands]
    coups = zip(work.coups, work.hands, strict=True)
    return [known and facts(known, deal_of(*hands)).get(role) for known, hands in coups]


def _update_coups(work: Worksheet) -> None:
    reader = StatementReader(work.layout)
    stated = (reader.read(reader.cells(row)).known for row in work.grid.sample)
    work.coups = [
        by_cards if by_cards and by_cards.code is not None else known
        for by_cards, known in zip(work.coups, stated, strict=True)
    ]


def _total(text: str) -> int | None:
    number = read_whole(text)
    return number if number is not None and number <= 30 else None


def _is_amount(text: str) -> bool | None:
    """A single digit may instead be a code."""
    return (read_amount(text) is not None and len(code_word(text).lstrip("-")) > 1) or None


def _weigh(work: Worksheet, choices: Iterable[Use]) -> None:
    """Take those that the coups prove, and ask about one that they nearly do."""
    choices = list(choices)
    right = {role: _right(work, role) for role in {use.role for use in choices}}
    fits = [(fit(_stated(work, use), right[use.role]), use) for use in choices]
    for found, use in sorted(fits, key=lambda pair: -pair[0].weight):
        same = [u for u in work.layout.uses if use.columns[0] in u.columns]
        if any(other.part is None or other.part == use.part for other in same):
            continue
        first = not work.layout.of(use.role)
        is_plausible = use.basis == "named" or (use.role == "winner" and not use.codes)
        # Marks are so seldom set that one kind passes for another, such as any pair for Player's.
        may_differ = use.basis == "named" or (
            use.role not in FLAGS and (first or found.weight >= _SURE)
        )
        if (found.proven and (found.exact or may_differ)) or (found.exact and is_plausible):
            work.take(use)
        elif (found.proven and found.differ == 1) or (
            first and found.likely and found.differ and use.role not in FLAGS
        ):
            raise work.whether(use)


def _take_named(work: Worksheet, roles: Sequence[str], read: Callable[[str], object]) -> None:
    """A plain name keeps its role. Lesser names do so as a pair, unless the coups refute them."""
    lesser: dict[str, Use] = {}
    for role in roles:
        for column in work.proposed(role):
            suits = work.mostly(column, read)
            if (
                work.plain(column, role)
                and role not in WINS
                and (suits or role in TOTALS or not work.values[column])
            ):
                if not (work.layout.of(role) and work.is_tally(column)):
                    work.take(Use(role, (column,)))
            elif suits and (role in WINS or not work.is_tally(column)):
                lesser.setdefault(role, Use(role, (column,)))
    if all(role in lesser or work.layout.of(role) for role in roles[:2]):
        uses = [use for role, use in lesser.items() if not work.layout.of(role)]
        if not any(fit(_stated(work, use), _right(work, use.role)).refuted for use in uses):
            work.take(*uses)


def _total_choices(work: Worksheet) -> list[tuple[int, int | None]]:
    """Columns, and halves of a score like 2-7."""
    halves = [(column, part) for column in work.holding(read_score) for part in (0, 1)]
    return [*halves, *((column, None) for column in work.holding(_total, 0.8))][: 2 * MOST_TRIED]


def _totals_by_winners(work: Worksheet, winners: Sequence[int]) -> None:
    """Without cards, two totals show themselves by giving the winner."""
    found: list[tuple[Fit, list[Use]]] = []
    choices = _total_choices(work)[:MOST_TRIED]
    player, banker = (
        work.layout.of(role)[:1] or [Use(role, (c,), "inferred", part=part) for c, part in choices]
        for role in TOTALS
    )
    totals = {use: _stated(work, use) for use in player + banker}
    for pair in product(player, banker):
        both = zip(*(totals[use] for use in pair), strict=True)
        right = [None if None in scores else winner_of(*scores) for scores in both]
        uses = [use for use in pair if use not in work.layout.uses]
        # Marks and running counts also order as the winner does, but they do not vary like totals.
        if all(len(set(totals[use])) > 3 for use in uses):
            found += [(fit(_stated(work, Use("winner", (c,))), right), uses) for c in winners]
    best, uses = max(found, key=lambda pair: pair[0].weight, default=(Fit(0, 0, 0), []))
    if best.proven:
        work.take(*uses)
    elif best.likely and best.differ and best.weight > 0:
        raise work.whether(*uses)


def _learnt(work: Worksheet, column: int) -> Codes:
    """The meaning that the coups give to a column's unknown words."""
    seen: dict[str, Counter[Side]] = defaultdict(Counter)
    values, codes = set(work.values[column]), work.layout.codes
    for text, known in zip(work.cells[column], work.coups, strict=True):
        if known and text in values:
            seen[code_word(text)][known.winner] += 1
    if len(seen) > _MOST_WORDS or all(read_result(word, codes) for word in seen):
        return {}
    # Among unknown letters, B may be blue.
    kept = {w: side for w in seen if (len(w) > 1 or w in codes) and (side := read_winner(w, codes))}
    learnt: dict[str, Side] = {}
    for word in sorted(seen.keys() - kept.keys(), key=lambda word: (-seen[word].total(), word)):
        side, count = seen[word].most_common(1)[0]
        taken = side in (*kept.values(), *learnt.values())
        if 4 * count >= 3 * seen[word].total() and count >= (_USUAL_WORD if taken else 1):
            learnt[word] = side
    return {word: side for word, side in learnt.items() if side is not read_winner(word, codes)}


def unknown_words(name: str, words: Sequence[str], met: Iterable[Side], codes: Codes) -> Doubt:
    """`met` are the sides that already have a word, and `codes` what the cards suggest."""
    words = list(dict.fromkeys(map(code_word, words)))[:_MOST_WORDS]
    unmet = [side for side in Side if side not in met]
    meanings = [
        *permutations(unmet, len(words)),
        *([m] * len(words) for m in (VOID, FAULT) if len(unmet) < 3),
    ]
    if len(words) == 1 and not unmet:
        meanings = [*([side] for side in Side), *meanings]
    answers = [dict(zip(words, meaning, strict=True)) for meaning in meanings]
    suggested = [dict(codes), *answers[-2:]] if codes else answers
    message = _(
        "The results in {name} include {words}. What does each stand for: Player, Banker, a tie, "
        "a void coup or a fault?",
        name=quoted(name),
        words=all_of(map(quoted, words)),
    )
    return Doubt(message, [Settings(codes=answer) for answer in suggested], words)


def _is_run(text: str, codes: Codes) -> bool | None:
    entries = split_results(tidy(text[:100]), codes)[:5]
    return (len(entries) > 1 and all(read_winner(entry, codes) for entry in entries)) or None


def _named_winners(work: Worksheet) -> list[int]:
    """A "result" may instead be a whole shoe's, a bet's end, an amount or a score."""
    codes, found = work.layout.codes, []
    for column in work.proposed("winner"):
        other = (read_status, read_score, _is_amount, partial(_is_run, codes=codes))
        unlike = any(work.mostly(column, read) for read in other)
        unlike = unlike or (bool(work.proposed("bet")) and work.mostly(column, read_flag, 1))
        if work.mostly(column, partial(read_winner, codes=codes), 0.6) or (
            work.plain(column, "winner") and (work.roles(column) == ("winner",) or not unlike)
        ):
            found.append(column)
    return [column for column in found if not work.is_tally(column)] or found[:1]


def unnamed_winners(work: Worksheet) -> list[int]:
    known = work.holding(partial(read_winner, codes=work.layout.codes))
    return [c for c in known if not {"bet", "table", "shoe"}.intersection(work.roles(c))]


def _find_winner(work: Worksheet) -> None:
    layout, proof = work.layout, any(work.coups)
    named = [] if layout.of("winner", "results") else _named_winners(work)
    if not (proof or named or layout.of("winner", "results")):
        named = unnamed_winners(work)
        if len(named) == 1 and work.proposed("stake") and not work.proposed("bet"):
            raise work.whether(Use("winner", (named[0],)))  # It may be the side that was backed.
    choices = [Use("winner", (c,), work.basis(c, "winner")) for c in named]
    if len(choices) > 1:
        said = [_stated(work, use._replace(codes=_learnt(work, use.columns[0]))) for use in choices]
        fits = [fit(values, _right(work, "winner")) for values in said]
        if any(found.proven for found in fits):
            most = max(found.agree + found.differ for found in fits if found.proven)
            both = zip(choices, fits, strict=True)
            choices = [use for use, one in both if one.likely and one.agree + one.differ >= most]
        elif any(fit(said[0], other).differ for other in said):
            raise work.which("winner", named)
        else:
            choices = [
                use for use, values in zip(choices, said, strict=True) if any(values)
            ] or choices[:1]
    work.take(*choices)
    for index, use in enumerate(layout.uses):
        if use.role == "winner" and (codes := _learnt(work, use.columns[0])):
            learnt = use._replace(codes=codes)
            if fit(_stated(work, learnt), _right(work, "winner")).proven:
                layout.uses[index] = learnt
    if proof:
        words = [c for c in work.free() if _could_be_words(work, c)]
        uses = (Use("winner", (c,), work.basis(c, "winner"), codes=_learnt(work, c)) for c in words)
        _weigh(work, (use for use in uses if _says_enough(work, use)))


def _could_be_words(work: Worksheet, column: int) -> bool:
    """With flat stakes, an amount or a bet's status also follows the winner."""
    other = set(work.roles(column)) and "winner" not in work.roles(column)
    about_money = work.mostly(column, _is_amount) or work.mostly(column, read_status, 0.9)
    return not (other or about_money or work.is_tally(column) or work.mostly(column, read_flag, 1))


def _says_enough(work: Worksheet, use: Use) -> bool:
    """Any column agrees where it has a word for each row, or words for only a few rows."""
    said = len(list(filter(None, _stated(work, use))))
    share = 1 if work.layout.of("winner") else 0.75
    return said >= share * len(work.values[use.columns[0]]) and said >= 4 * len(use.codes or ())


def _find_runs(work: Worksheet) -> None:
    runs = [c for c in work.free() if work.mostly(c, partial(_is_run, codes=work.layout.codes))]
    if work.layout.of("winner", "results", *WINS) or any(work.coups):
        work.leave([column for column in runs if not work.is_tally(column)])
    elif len(runs) > 1:
        raise work.which("results", runs)
    elif runs:
        work.take(Use("results", (runs[0],), work.basis(runs[0], "results")))


def find_results(work: Worksheet) -> None:
    layout, has_cards = work.layout, any(work.coups)
    for use in layout.of(*TOTALS):
        if (
            use.part is None
            and len(layout.of(*TOTALS)) == 1
            and work.mostly(use.columns[0], read_score)
        ):
            layout.uses.remove(use)
            other = TOTALS[1 - TOTALS.index(use.role)]
            work.take(use._replace(part=0), use._replace(role=other, part=1))
    ticks = [c for c in work.proposed(*WINS) if work.mostly(c, read_flag, 0.95)]
    if len(work.grid.sample) > 3 or not any(work.mostly(c, read_whole) for c in ticks):
        _take_named(work, WINS, read_flag if ticks else lambda _text: None)
    _take_named(work, TOTALS, _total)
    if has_cards:
        choices = _total_choices(work)
        _weigh(
            work, (Use(r, (c,), work.basis(c, r), part=part) for c, part in choices for r in TOTALS)
        )
    elif not all(map(layout.of, TOTALS)):
        _totals_by_winners(
            work, layout.columns("winner") or _named_winners(work) or unnamed_winners(work)[:3]
        )
    _update_coups(work)
    _find_winner(work)
    _find_runs(work)
    _update_coups(work)
    for roles in (PAIRS, FLAGS[-2:], ("natural",)):
        _take_named(work, roles, read_flag)


def find_marks(work: Worksheet) -> None:
    flags = work.holding(read_flag, 1)[: 2 * MOST_TRIED] if any(work.coups) else []
    _weigh(work, (Use(role, (c,), work.basis(c, role)) for c in flags for role in FLAGS))


def unread_results(work: Worksheet) -> list[int]:
    totals = [c for c in work.holding(_total) if set(TOTALS) & set(work.roles(c))]
    scores = work.holding(lambda text: max(read_score(text) or (10,)) < 10 or None)
    return unnamed_winners(work) + ([] if len(work.layout.of(*TOTALS)) > 1 else totals + scores)
