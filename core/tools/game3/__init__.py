"""The /game3 and /lineup commands: match formats, advice and replies. What is true of any grid is in core.grids."""
