"""The game's rules, applied to as much of a coup as a file records."""
