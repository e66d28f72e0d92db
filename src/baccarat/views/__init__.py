"""Sentences, pictures and reports. They show results and hold no rule."""

__all__: list[str] = []
