"""Finding the columns of each part of a coup. Each part is the evidence for the next."""
