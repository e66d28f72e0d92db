"""Check the records of a history against the rules. Start reading at `checker.py`."""
