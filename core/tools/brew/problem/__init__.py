"""Add the scores, a game plan and the defaults to what the user asked for, to state the whole problem."""
