"""This package gathers what a user gives a command: options, uploads, forms, saved items and autocomplete."""
