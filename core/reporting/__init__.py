"""This package says results in no medium's terms: the Result, the Report, tables, charts and common phrases."""
