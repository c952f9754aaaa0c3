"""This package gives each command its terminal twin."""
