"""Coups as JSON data, as SVG and in the terminal."""
