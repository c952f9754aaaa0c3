"""This package is the rule language, which adds ranges, includes, needs, score edits and themes to card search."""
