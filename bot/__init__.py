"""This package holds the two media, Discord and the terminal, and the workers and storage behind them."""
