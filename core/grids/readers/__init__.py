"""The ways in which players write a grid, each read into a Grid."""
