"""Results sheets are read here: their headings, their rows, and lines typed with no headings."""
