"""Keep or mulligan: a verdict on one hand, and a whole deck's table."""
