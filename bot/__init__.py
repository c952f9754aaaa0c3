"""The media, and what runs the tools for them."""
