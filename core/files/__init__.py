"""This package handles bytes in and out: archives, text, tables, workbooks, safe replacement and derived files."""
