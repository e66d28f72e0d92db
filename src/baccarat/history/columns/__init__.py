"""Which column holds what, and reading the cells of a row accordingly."""
