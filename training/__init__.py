"""Fitting and measuring the network behind /brew's scores. This package is not in the wheel."""
