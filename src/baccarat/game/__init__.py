"""The game itself: cards, the drawing rules, bets, tables and play.

The public names are exported from `baccarat`. To read this package, start with `drawing`, `coup`,
`bets` and `table`.
"""

__all__: list[str] = []
