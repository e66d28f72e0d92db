"""What each column holds. Names and contents propose, and the rules choose."""
