"""This package reads matchup grids for any tool, and solves them as zero-sum games."""
