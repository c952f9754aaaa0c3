"""This package answers /game3 and /lineup. What is true of any grid is in core.grids."""
