"""What a number of coups can win or lose, with no simulation. This needs NumPy."""
