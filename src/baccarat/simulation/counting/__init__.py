"""Measures what counting cards would gain on a bet.

These terms are used throughout the package, besides those of `simulation.engine`:

- A *tag* is the number that a counter adds for each card of a value that is seen.
- The *running count* is the sum of the tags seen. The *true count* is that per 52 unseen cards.
- The *trigger* is the lowest count at which to bet. A *ramp* gives larger stakes at higher counts.
- To *price* a coup is to compute the bet's exact expected value from the unseen cards.
- A *cut* or *depth* is one position of the cut card. A run measures several on the same shoes.
"""
