"""What every feature's output shares. It knows no rule of the game."""
