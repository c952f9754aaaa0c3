"""This package states the deck as an integer program, and decides what gives way when not everything fits."""
