"""Test cases for another engine."""
