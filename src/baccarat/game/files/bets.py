"""Loading a bet from the catalogue, a file or a dict."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from baccarat.errors import within
from baccarat.game.bets import Bet, BetSource
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.documents import DEFAULT_NAME, parse_toml, read_text
from baccarat.game.files.locating import CATALOGUE, locate


def _read_bet(path: Path) -> Bet:
    text = read_text(path)
    with within(path):
        return build_bet(parse_toml(text), path.stem)


_read_built_in_bet = cache(_read_bet)


def load_bet(source: BetSource) -> Bet:
    """Load a bet by its name in the catalogue, from a TOML file, or from a dict of its keys."""
    if isinstance(source, Bet):
        return source
    if isinstance(source, Mapping):
        return build_bet(source, DEFAULT_NAME)
    path = locate(source, "bets")
    return _read_built_in_bet(path) if path.is_relative_to(CATALOGUE) else _read_bet(path)
