"""Lists in CSV and workbooks: a card a row, a list a row, or a list a column."""
