"""This package leads from a Discord interaction to its answer. It knows no particular tool or feature."""
