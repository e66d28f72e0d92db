"""What the page can ask for, as plain calls, for both the HTTP routes and the page's worker."""
