"""Matchup grids, for any tool: their cells and records, reading them, and solving them as zero-sum games."""
