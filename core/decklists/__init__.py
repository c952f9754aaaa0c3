"""This package reads decklists in every form that people keep them, and writes them as text or as a picture."""
