"""The `baccarat` command. `main.py` starts it, and each subcommand has a module of its name."""

__all__: list[str] = []
