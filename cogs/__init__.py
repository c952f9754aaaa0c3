"""Each file here declares one slash command's options, and hands over to a tool or a feature."""
