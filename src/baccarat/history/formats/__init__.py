"""Turn a file of any supported format into grids of text cells. Start reading at `sources.py`."""
