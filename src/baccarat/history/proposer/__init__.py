"""Work out what the columns of a file mean, from its first rows.

Take this file, in which nothing explains the last column:

    Player,Banker,res
    9h Kd,5s 2c,0
    4c 3d,8s Qh,1
    6d Js,Ah 5c,2
    8c Ts,2h 4s,0
    Kh 6s,3c 4d,1
    7h Qs,Jd 7c,2

A *reading* is one complete interpretation of it. It gives each column a *role*, such as
"player_cards" or "winner", or leaves the column unused. It also holds the *codes*, which are the
meanings of the file's own words. Each reading has a *weight*: the logarithm of how likely it is
compared with the others. The proposer builds readings in steps, and keeps the best after each.

1. It finds the cards. The first two columns hold hands, their headings name the sides, and the
   hands obey the drawing rules. All of that adds weight.
2. The cards now tell who won each coup, so it tries "res" as the winner, with each way to match 0,
   1 and 2 to the three results. It also tries leaving "res" unused.
3. If there were stakes, it would settle them, and look for the column that matches the payouts.

These readings lead at the end:

    weight  reading of "res"
    21.5    the winner: 0 = Player, 1 = Banker, 2 = Tie
    10.6    unused
    10.5    the winner: 0 = Player, 1 = Tie, 2 = Banker, which makes four rows wrong

A lead of 11 makes the first reading about e**11, or 60,000, times as likely as the second, so it is
used. If the best is not 200 times as likely as all those that would report something else, the
proposer raises `Ambiguity`, and the user chooses. It also asks when the best reading leaves a
promising column unused, or gives a role to a column that is then mostly wrong.

The file is being audited because it may have faults. So the weights allow any column to be wrong in
some rows, and a few faults do not cost a column its role.

Start reading at `search.py`, which runs the steps, and `weights.py`, which does the arithmetic. The
steps are in `identifiers.py`, `cards.py`, `results.py` and `money.py`. Each takes a `Candidate`,
which is a reading under construction, and yields the ways to continue it.
"""
