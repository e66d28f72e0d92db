"""The checkable shoe: its commitment, and checking its record."""
