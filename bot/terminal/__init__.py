"""The terminal twin of each command."""
