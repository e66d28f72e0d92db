"""An audit in words, as JSON data and as a page."""
