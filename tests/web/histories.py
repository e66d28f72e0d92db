"""Small histories that each take an audit another way."""

HISTORY = b"player_cards,banker_cards,winner\n2 3 5,2 4,banker\n2 K 4,6 K,player\n"
UNKNOWN_WORD = "winner\n" + "b\np\nb\nd\np\nb\n" * 5
LEFT_OVER = "player_cards,banker_cards,winner,bet_lucky,net\n" + (
    "K 6,8 Q,banker,5,-5\n9 J,2 3,player,5,-5\n7 T,A 5,player,5,20\n" * 4
)
OWN_BET = 'name = "my-tie"\ntitle = "My Tie"\n[[lines]]\nwhen = { winner = "tie" }\npays = 12\n'
# The last coup pays the catalogue's 8 to 1.
ON_OWN_BET = "player_cards,banker_cards,winner,bet_my-tie,net\n" + (
    "K 6,8 Q,banker,10,-10\n9 J,4 5,tie,10,120\n" * 6 + "8 K,4 4,tie,10,80\n"
)
MANY_SHOES = "shoe,winner\n" + "".join(f"{n},B\n{n},P\n{n},B\n" for n in range(1, 13))
# Banker wins even money, but a three-card 7 is a push.
EZ_PAYS = "player_cards,banker_cards,winner,bet,stake,net\n" + (
    "K 6,8 Q,banker,banker,10,10\n9 J,2 3,player,banker,10,-10\n6 T,A 2 4,banker,banker,10,0\n" * 12
)
