"""Each reader here takes one way of writing a grid or a log of matches. `read.read_grid` chooses among them."""
