"""The built-in betting systems. Each file has the same form as a user's own system."""
