"""The built-in betting systems. Each is a file of the same form as a user's own."""
