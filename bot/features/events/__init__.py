"""This package is /collect: an event's post, its players' lists, and the organiser's buttons."""
