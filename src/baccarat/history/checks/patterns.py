"""Describe what wrong draws have in common, like "Banker never draws on 3"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from baccarat.game.drawing import NATURALS, Chart, Decision, Reason, Side, decisions
from baccarat.game.words.names import side_name
from baccarat.history.findings import Occurrences, Pattern, pattern_of
from baccarat.history.rules.coup_facts import Deal, facts_of_deal
from baccarat.i18n import _

_FEWEST_FOR_A_PATTERN = 3


def _situations(deal: Deal, rule: Decision, chart: Chart) -> Iterator[str]:
    """Yield descriptions of when this decision is made, with the likelier mistakes first.

    The last is "", which stands for any situation.
    """
    player, banker, third, _banker_third = deal
    if rule.reason is Reason.NATURAL:
        yield _("after a natural")
    elif rule.side is Side.PLAYER:
        yield _("on {total}", total=player)
    else:
        if third is None:
            yield _("on {total} when Player stands", total=banker)
            yield _("when Player stands")
        else:
            if facts_of_deal(deal, chart).player_total in NATURALS:
                yield _("after a three-card 8 or 9")
            yield _("on {total} against a third card worth {value}", total=banker, value=third)
            yield _("against a third card worth {value}", value=third)
            yield _("on {total} when Player draws", total=banker)
            yield _("when Player draws")
        yield _("on {total}", total=banker)
    yield ""


def _draw_sentence(side: Side, must_draw: bool, when: str, wrong: int, occasions: int) -> str:
    if wrong == occasions >= _FEWEST_FOR_A_PATTERN:
        opening = _("{hand} never draws {when}") if must_draw else _("{hand} always draws {when}")
    else:
        opening = _("{hand} stands {when}") if must_draw else _("{hand} draws {when}")
    sentence = (
        _("{what}, where the rules say draw ({wrong} of {chances}).")
        if must_draw
        else _("{what}, where the rules say stand ({wrong} of {chances}).")
    )
    what = " ".join(opening.format(hand=side_name(side), when=when).split())
    return sentence.format(what=what, wrong=wrong, chances=occasions)


def draw_patterns(
    faults: Mapping[Deal, Occurrences], deals: Mapping[Deal, int], chart: Chart
) -> Iterator[Pattern]:
    """Group the wrong draws by situation. `deals` counts every deal of the file, right or wrong.

    This greedily picks the situation with the highest product of its number of faults and its rate
    of faults, and repeats that for the faults that remain. A situation qualifies if it covers all
    of those, or if it has several faults and goes wrong at least half of the time.
    """
    left: dict[tuple[Side, bool], dict[Deal, list[str]]] = defaultdict(dict)
    for deal in faults:
        if rule := facts_of_deal(deal, chart).wrong_decision:
            left[rule.side, rule.draws][deal] = list(_situations(deal, rule, chart))
    for (side, must_draw), cases in left.items():
        occasions: Counter[str] = Counter()
        for deal, count in deals.items():
            wrong = facts_of_deal(deal, chart).wrong_decision
            for rule in decisions(*deal[:3], chart):
                # After a wrong decision by Player, Banker's is not judged.
                judged = side is Side.PLAYER or not wrong or wrong.side is side
                if judged and (rule.side, rule.draws) == (side, must_draw):
                    occasions.update(dict.fromkeys(_situations(deal, rule, chart), count))
        while cases:
            counts: Counter[str] = Counter()
            for deal, situations in cases.items():
                counts.update(dict.fromkeys(situations, faults[deal].count))
            likely = [
                when
                for when, count in counts.items()
                if count == counts[""]
                or (count >= _FEWEST_FOR_A_PATTERN and 2 * count >= occasions[when])
            ]
            best = max(likely, key=lambda when: counts[when] ** 2 / occasions[when])
            covered = [deal for deal, situations in cases.items() if best in situations]
            sentence = _draw_sentence(side, must_draw, best, counts[best], occasions[best])
            yield pattern_of("draw", sentence, *(faults[deal] for deal in covered))
            for deal in covered:
                del cases[deal]
