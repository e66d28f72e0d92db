"""What a bettor can win or lose over many coups, computed without simulation. It needs NumPy."""
