"""Exact odds of bets that may look at any of a coup's cards. This needs NumPy, but not Numba.

There are too many coups to judge one by one, so ranks and suits are handled separately:

- A *position* is a card's place in the order of dealing, from 0 to 5.
- A *sequence* is the ranks of one coup's cards, by position. `sequences` lists them all.
- A *pattern* is the suits of the six positions, as a number with six digits in base four.

`condition_masks` finds where each condition holds, `payline_tables` combines the conditions into a
bet's lookup tables, and `payline_ways` counts the ways in a given shoe. `repeat_tables` splits the
lines of a bet with multipliers, and `bet_ways` puts these steps together for one bet.
"""
