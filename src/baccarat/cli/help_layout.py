"""Lays out `--help` by display width.

argparse aligns and wraps text by its length, but a Chinese character takes two columns.
"""

from argparse import Action, HelpFormatter
from collections.abc import Callable

from baccarat.i18n import _
from baccarat.presentation.widths import with_fillers, without_fillers, wrap_text


class HelpLayout(HelpFormatter):
    """Pads wide characters while argparse measures the text, and removes the padding at the end."""

    def _metavar_formatter(
        self, action: Action, default_metavar: str
    ) -> Callable[[int], tuple[str, ...]]:
        names = super()._metavar_formatter(action, default_metavar)
        return lambda count: tuple(map(with_fillers, names(count)))

    def add_usage(self, usage, actions, groups, prefix=None) -> None:  # type: ignore[no-untyped-def]
        super().add_usage(
            usage, actions, groups, with_fillers(_("usage: ")) if prefix is None else prefix
        )

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap_text(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrap_text(text, width))

    def format_help(self) -> str:
        return without_fillers(super().format_help())
