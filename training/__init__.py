"""This package fits and measures the network behind /brew's scores. It is not in the wheel."""
