"""Describing coups, bets and rules in sentences, in the current language."""
