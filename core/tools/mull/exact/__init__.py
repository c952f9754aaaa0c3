"""This package counts every possible hand and draw, which works when only a few groups of cards matter."""
