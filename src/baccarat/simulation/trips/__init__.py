"""Betting systems, each tried over many trips to the table."""
