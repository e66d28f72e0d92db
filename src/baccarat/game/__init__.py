"""The rules and the state of play. The public names are in `baccarat` itself."""

__all__: list[str] = []
