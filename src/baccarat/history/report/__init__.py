"""Present an audit in words, as JSON data and as an HTML page."""
