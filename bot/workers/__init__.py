"""The processes that parse and solve, so that the event loop never waits on either."""
