"""Simulates betting systems.

These terms are used throughout the package, besides those of `simulation.engine`:

- A *trip* is one visit to the table. It starts with a fresh shoe and a full bankroll.
- A *system* is a function that chooses the next stake. See `staking`.
- A *spot* is where one stake goes. It is one bet, or else it *moves* between Player and Banker to
  follow or oppose the last winner.
- A *result* says how one coup went for one spot, whatever the stake. See `trip_state`.
- A *bettor* is the compiled loop that plays one shoe with one system. See `bettor`.

All money is in whole cents.
"""
