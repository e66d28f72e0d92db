"""Apply the game's rules to as much of a coup as a file records."""
