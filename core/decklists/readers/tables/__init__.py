"""This package reads lists in CSV files and workbooks, with a card a row, a list a row or a list a column."""
