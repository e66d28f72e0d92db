"""The styles of the hands and of the roads' marks in a terminal."""

STYLES = {"banker": "red", "player": "bright_blue", "tie": "green"}
STYLES |= {"red": STYLES["banker"], "blue": STYLES["player"]}
