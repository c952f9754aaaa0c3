"""This package finds what a commander's deck is built around: the engines in its text, and its playbook entry."""
