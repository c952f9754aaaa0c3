"""This package keeps the bot's data in SQLite, with one file of queries for each kind of row."""
