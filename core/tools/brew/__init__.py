"""/brew builds the best deck within a budget and rules. Start at answer.py, which calls each folder in turn."""
