"""This package handles bytes in and out: archives, text, tables, workbooks, and replacing a file safely."""
