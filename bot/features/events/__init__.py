"""This package is /collect: an event's post, its players' lists, the organisers' buttons, and publishing."""
