"""The checkable shoe, with which a player can verify that the server did not choose the cards."""
