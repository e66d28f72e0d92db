"""The `baccarat` command: one module a subcommand."""

__all__: list[str] = []
