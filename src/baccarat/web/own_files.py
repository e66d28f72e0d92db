"""Parses the bet files and table files that a user sends as text, within the API's limits.

The text never names a file that is read.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, streak_step
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.documents import DEFAULT_NAME, parse_toml
from baccarat.game.files.locating import built_in
from baccarat.game.files.tables import build_table
from baccarat.game.support import PLAYABLE, is_supported
from baccarat.game.table import MAIN_BETS, Table
from baccarat.game.table_bets import with_bets
from baccarat.history.rules.bet_names import BetNames
from baccarat.i18n import LANGUAGES, _, number, quoted
from baccarat.languages import language
from baccarat.odds import analyse
from baccarat.web import limits


def check_length(text: str, most: int) -> None:
    """Check here what the server checks from the annotations, since the site's worker does not."""
    if len(text) > most:
        raise BaccaratError(_("Here a text may have at most {most} characters.", most=number(most)))


def check_lines(lines: Sequence[object]) -> None:
    if len(lines) > limits.MOST_OWN_LINES:
        message = _("Here a bet may have at most {most} paylines.", most=limits.MOST_OWN_LINES)
        raise BaccaratError(message, lines)


def _check_size(bet: Bet) -> None:
    check_lines(bet.lines)
    lines = streak_step(bet.streak, bet.name).lines if bet.streak else bet.lines
    on_ranks = sum(fact.endswith("_ranks") for line in lines for fact, _values in line.when)
    if on_ranks > limits.MOST_RANK_CONDITIONS:
        message = _("Here a bet may have at most {most} conditions on ranks.")
        raise BaccaratError(message.format(most=limits.MOST_RANK_CONDITIONS), bet)


def own_bet(toml: str) -> Bet:
    """Parse a bet file, and refuse a bet that is over the API's limits."""
    check_length(toml, limits.LONGEST_BET_FILE)
    bet = build_bet(parse_toml(toml), DEFAULT_NAME)
    _check_size(bet)
    return bet


def _own_bets_at(table: Table) -> list[Bet]:
    catalogue = set(map(load_bet, built_in("bets")))
    return [bet for bet in table.bets.values() if bet not in catalogue]


def own_table(toml: str) -> Table:
    """Parse a table file, and refuse one whose own bets are over the API's limits."""
    with within(_("Your table")):
        check_length(toml, limits.LONGEST_TABLE_FILE)
        table = build_table(parse_toml(toml), None)
        own = _own_bets_at(table)
        if len(own) > limits.MOST_OWN_BETS:
            message = _("At most {most} bets of your own fit in one request.")
            raise BaccaratError(message.format(most=limits.MOST_OWN_BETS), toml)
        for bet in own:
            _check_size(bet)
    return table


def _is_same_bet(one: Bet, other: Bet) -> bool:
    """Return whether two bets have all the same rules, whatever they are called."""
    return replace(one, name=other.name) == other


def _check_not_disguised(bet: Bet, table: Table) -> None:
    """Refuse a bet that has a known bet's name or title but different rules.

    An audit would mistake it for the known bet by its name, and a player by its title.
    """
    namesake = BetNames(table, {}).find(f"bet_{bet.name}")
    if namesake and not _is_same_bet(namesake, bet):
        message = _(
            "The name {name} stands for the bet {title}, whose rules are different. Give your "
            "bet a name of its own."
        )
        raise BaccaratError(message.format(name=quoted(bet.name), title=quoted(namesake.title)))
    titles = _titles(bet)
    known = (*table.bets.values(), *map(load_bet, built_in("bets")))
    alike = [other for other in known if titles & _titles(other)]
    if alike and not any(_is_same_bet(other, bet) for other in alike):
        message = _(
            "The bet {title} already exists, and its rules are different. Give your bet a "
            "title of its own."
        )
        raise BaccaratError(message.format(title=quoted(alike[0].title)))


def in_every_language(words: Callable[[], str]) -> dict[str, str]:
    """Call `words` in each language, because the user can switch the page's language later."""
    found = {}
    for code in LANGUAGES:
        with language(code):
            found[code] = words()
    return found


def _titles(bet: Bet) -> set[str]:
    return set(in_every_language(lambda: bet.title.casefold()).values())


def why_not_playable(bet: Bet) -> str | None:
    if is_supported(bet, PLAYABLE):
        return None
    if bet.streak:
        message = _("{bet} cannot be played at a table, because it lasts for several coups.")
    elif bet.offered:
        message = _("{bet} cannot be played at a table, because it is made after four cards.")
    else:
        message = _("{bet} cannot be played at a table, because no table here keeps a meter.")
    return message.format(bet=quoted(bet.title))


def _check_playable(bet: Bet) -> None:
    if reason := why_not_playable(bet):
        raise BaccaratError(reason, bet)


def with_own_bet(table: Table, toml: str) -> Table:
    """Return the table with the user's bet added as a side bet."""
    bet = own_bet(toml)
    _check_playable(bet)
    _check_not_disguised(bet, table)
    # The table will show the bet's odds, so fail now if it is too complex to price.
    analyse([bet], table=table)
    return with_bets(table, [bet])


def own_table_to_play(toml: str, offered: Iterable[Table]) -> Table:
    """Parse a table file, and refuse a table that could be mistaken for one of those `offered`."""
    table = own_table(toml)
    if any(other.name == table.name and other != table for other in offered):
        message = _("The table {name} already exists. Give your table a name of its own.")
        raise BaccaratError(message.format(name=quoted(table.name)), toml)
    for name in MAIN_BETS:
        _check_playable(table.bets[name])
    analyse(table=table)  # As in `with_own_bet`, fail now if its bets are too complex to price.
    return table
