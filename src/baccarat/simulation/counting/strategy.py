"""Validates the user's tags, trigger and ramp, and turns them into a `Strategy`."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any, TypeAlias

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.bets import Bet, BetSource
from baccarat.game.support import Feature, require_support
from baccarat.game.table import Table, named_bet
from baccarat.i18n import _, number, quoted
from baccarat.odds import analyse
from baccarat.simulation.counting.kernel import HIGHEST_TRIGGER
from baccarat.simulation.counting.tags import by_name, correlation, deck_sum, derive_tags, read_tags

LARGEST_STAKE = 1_000_000
CountLevel: TypeAlias = Decimal | float | str


@dataclass(frozen=True, slots=True)
class CountedBet:
    """A further bet for `count`, with a count of its own. The keywords are those of `count`."""

    bet: BetSource
    _: KW_ONLY
    tags: Iterable[int] | Mapping[Any, int] | None = None
    trigger: CountLevel | None = None
    ramp: Mapping[Any, int] | None = None
    running: bool = False


@dataclass(frozen=True, slots=True)
class Strategy:
    """How one bet is counted and staked.

    No tags means perfect play. Tags without a ramp mean that the trigger is still to be found.
    """

    bet: Bet
    tags: tuple[int, ...] | None = None
    # The stake from each count upwards, in ascending order. A plain trigger is a ramp of one step.
    ramp: Mapping[Decimal, int] = field(default_factory=dict)
    running: bool = False
    correlation: float | None = None
    warnings: tuple[str, ...] = ()


def strategy_of(given: CountedBet, table: Table, perfect: bool) -> Strategy:
    bet = named_bet(given.bet, table)[1]
    require_support(table.printed, [bet], {Feature.FEE})
    if perfect:
        if given.tags is not None or given.trigger is not None:
            raise BaccaratError(_("Perfect play takes no tags and no trigger."), given.tags)
        if given.ramp is not None or given.running:
            message = _("Perfect play keeps no count, so it takes no ramp and no running count.")
            raise BaccaratError(message, given.ramp)
        return Strategy(bet)
    ramp = _ramp(given)
    removal = analyse([bet], table=table, removal=True).bets[bet.name].removal or ()
    effects = [float(effect or 0) for effect in removal]
    tags = _derived_tags(bet, effects) if given.tags is None else read_tags(given.tags)
    fit = float(correlation(tags, effects)) if any(effects) else None
    warnings = []
    if fit is not None and given.tags is not None and not isinstance(given.tags, Mapping):
        warnings += _rotation_warnings(bet, tags, effects, fit)
    if deck_sum(tags) and not given.running:
        message = _(
            "The tags for {bet} do not balance: a deck adds up to {sum}, so the true count drifts "
            "through the shoe. Check them, or use --running for an unbalanced count."
        )
        total = number(deck_sum(tags), signed=True)
        warnings.append(message.format(bet=quoted(bet.name), sum=total))
    return Strategy(bet, tags, ramp, bool(given.running), fit, tuple(warnings))


def _derived_tags(bet: Bet, effects: list[float]) -> tuple[int, ...]:
    if any(effects):
        return derive_tags(effects)
    message = _(
        "No card value moves {bet} more than another, so there are no tags to derive. "
        "Try --perfect, which follows every rank and suit.",
        bet=quoted(bet.name),
    )
    raise BaccaratError(message, bet)


def _rotation_warnings(
    bet: Bet, tags: tuple[int, ...], effects: list[float], fit: float
) -> list[str]:
    """Return a warning if the tags fit the bet better when they are read from the ace.

    Published lists usually run from the ace to the ten, but a list here starts with the ten.
    """
    rotated = (tags[-1], *tags[:-1])
    better = float(correlation(rotated, effects))
    if better <= max(fit, 0) + 1e-9:  # The margin allows for rounding error.
        return []
    message = _(
        "A list of tags starts from the tens, but this one fits {bet} better when read from the "
        "ace: the correlation is {better}, not {fit}. If that was meant, write --tags {tags}."
    )
    shown = {"better": number(better, 3), "fit": number(fit, 3), "tags": by_name(rotated)}
    return [message.format(bet=quoted(bet.name), **shown)]


def _ramp(given: CountedBet) -> dict[Decimal, int]:
    if given.ramp is None:
        return {} if given.trigger is None else {_trigger(given.trigger): 1}
    if given.trigger is not None:
        message = _("Give a trigger or a ramp, not both. A ramp's lowest count is its trigger.")
        raise BaccaratError(message, given.ramp)
    pairs = given.ramp.items() if isinstance(given.ramp, Mapping) else ()
    steps = {
        _trigger(at): whole_number(n, _("A ramp's stake"), 1, LARGEST_STAKE) for at, n in pairs
    }
    if not steps or len(steps) != len(pairs):
        message = _("A ramp gives each of its counts one stake, like 4=1,6=2,8=4.")
        raise BaccaratError(message, given.ramp)
    return dict(sorted(steps.items()))


def _trigger(given: CountLevel) -> Decimal:
    try:
        trigger = Decimal(str(given).replace(",", ".").replace("−", "-"))
        if abs(trigger) <= HIGHEST_TRIGGER and trigger == round(trigger, 6):
            return trigger
    except InvalidOperation:
        pass
    message = _(
        "The trigger must be a number from -{most} to {most}, like 4 or 3.5, not {given}.",
        most=HIGHEST_TRIGGER,
        given=quoted(given),
    )
    raise BaccaratError(message, given)
