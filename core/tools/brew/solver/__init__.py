"""This package solves integer programs with many columns and few rows. Nothing here knows about cards."""
