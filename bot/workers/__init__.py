"""This package runs parsers and solvers in other processes, so that the event loop never waits for them."""
