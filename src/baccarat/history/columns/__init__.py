"""What each column holds. Names and contents propose, and the rules of the game choose."""
