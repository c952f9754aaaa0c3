"""This package plays one game with no opponent, by the one policy that both a keep and a mulligan are judged by.

`game_deck` prepares a list's cards once. `game_state` holds a game, and `casting` and `resolve` change it. `goldfish`
takes the turns, and chooses by `priorities` (what to do first), `lands` (which to play) and `card_values` (what to
keep). No choice looks at the order of the library beyond the cards that an effect shows.
"""
