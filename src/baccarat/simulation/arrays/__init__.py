"""Gives the coups that `simulate` deals as NumPy arrays, with one item for each coup."""
