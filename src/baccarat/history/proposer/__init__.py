"""Working out what the columns of a file mean, from its first rows.

This is the only part of reading that infers anything. It lists whole readings, weighs them against
each other, and either gives the best one or asks. Start at `search.py`.
"""
