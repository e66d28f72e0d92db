"""The HTTP API: the table of routes, and the code that connects it to the service's functions."""
