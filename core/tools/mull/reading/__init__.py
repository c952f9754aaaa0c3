"""This package turns a typed deck, hand and goal into the objects of `game`, or refuses them with the cause."""
