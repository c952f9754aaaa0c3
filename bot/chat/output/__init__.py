"""This package turns a Report into a Discord message, with its Markdown, files, buttons and menus."""
