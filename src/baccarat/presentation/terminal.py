"""The terminal colours of the hands, and of the marks on the roads."""

STYLES = {"banker": "red", "player": "bright_blue", "tie": "green"}
STYLES |= {"red": STYLES["banker"], "blue": STYLES["player"]}
