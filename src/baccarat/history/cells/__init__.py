"""Parse a single cell or heading, in the many ways that people write them."""
