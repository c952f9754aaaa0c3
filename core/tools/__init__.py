"""Each folder here answers one kind of question, starting from its answer.py. None imports another."""
