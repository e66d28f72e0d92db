"""The HTTP API: its routes, and the shapes that they take and give."""
