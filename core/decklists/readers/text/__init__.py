"""This package reads lists in text, in three steps.

It finds what each line is (lines, outline), where each list starts (boundaries), and which zone each card is in
(zoning, commanders).
"""
