"""Decklists in every form that people keep them."""
