"""This package deals hands from a list, marks what the player does with each, and keeps the score in the buttons."""
