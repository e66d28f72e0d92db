"""Output helpers that all features share: HTML, SVG, plots and text. They know no game rules."""
