"""Holding each coup to the rules."""
