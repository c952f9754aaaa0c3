"""Turns the deck, hand and goal that a player typed into the objects of `game`, or refuses them with the cause."""
