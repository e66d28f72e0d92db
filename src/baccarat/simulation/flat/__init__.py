"""The same stake on every coup of whole shoes."""
