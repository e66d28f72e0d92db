"""The bet and table files, and the catalogue that is written in them."""
