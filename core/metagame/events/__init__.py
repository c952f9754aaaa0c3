"""This package reads events: their lists, their pairings from tournament files or results sheets, and who is who."""
