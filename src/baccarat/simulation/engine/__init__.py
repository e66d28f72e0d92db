"""The parts that all simulations share: dealing, settling bets, workers and estimates.

These terms are used throughout the simulator:

- A *block* is 32 shoes that are dealt side by side, one in each *lane* of a SIMD vector.
- A *position* is a card's place in its shoe, from 0.
- A coup's *code* is its index in `game.outcomes.outcome_table`.
- A *line* is the index of a bet's payline. The index after the last payline means a loss.
- Coups are of one *kind* if they have the same winner, and the same line for each bet on totals.
- A *card bet* is a bet that the code alone does not decide, such as a pair bet.
- A *printed* card is on the felt. It is one of a coup's cards, but has no position in the shoe.
- A *unit* of work is one shoe or one trip, and a *chunk* is a fixed number of units.
"""
