"""What one cell or one heading may say, in the ways that people write it."""
