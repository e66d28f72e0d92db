"""Turn each row into a record of a coup in its shoe, or skip it and say why."""
