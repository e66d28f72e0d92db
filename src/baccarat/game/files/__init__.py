"""Reading bet and table files, which are TOML. The built-in ones are in `catalogue/`."""
