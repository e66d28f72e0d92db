"""Builds the page into a static site, on which the engine runs in the browser under Pyodide."""
