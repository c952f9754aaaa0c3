"""`answer` judges one hand for /mull, and `guide_answer` makes a deck's tables for /mullguide.

Each reads its input with `reading`, has `engines` choose between `exact` and `simulation`, and is worded by `reply`.
"""
