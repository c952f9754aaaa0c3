"""This package checks an event's lists for its organisers, and puts those with problems first."""
