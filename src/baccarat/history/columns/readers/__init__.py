"""Read the cells of a row, once their columns have roles."""
