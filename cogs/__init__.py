"""One file a slash command: options in, a reply out."""
