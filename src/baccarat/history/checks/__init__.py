"""Checking records against the rules."""
