"""This package writes the replies about grids, with their tables, heat map and buttons."""
