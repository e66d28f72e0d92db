"""Renders exact odds as JSON data, as tables and as a par sheet."""
