"""Simulates flat betting: the same stake on every coup of whole shoes."""
