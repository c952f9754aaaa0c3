"""This package is /help: a short list of the commands, and a page on each with an example to run."""
