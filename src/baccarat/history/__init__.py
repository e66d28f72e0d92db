"""Hand histories."""

__all__: list[str] = []
