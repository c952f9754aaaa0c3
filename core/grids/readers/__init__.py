"""The ways in which players write a grid or a log of matches. `read.read_grid` chooses the reader."""
