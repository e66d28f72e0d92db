"""Bets that may look at any of a coup's cards. This needs NumPy, and no compiler."""
