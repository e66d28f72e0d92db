"""The game in sentences, in the current language."""
