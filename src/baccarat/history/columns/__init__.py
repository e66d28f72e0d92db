"""Describe which column holds what, and read the cells of a row accordingly."""
