"""The deck as an integer program: its variables and constraints, and what gives way when not all of them fit."""
