"""This package holds the commands that keep state rather than call a tool. Each has its logic and wording together."""
