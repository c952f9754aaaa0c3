"""Lists as text, in three steps: what each line is, where each list starts, and which zone each card is in."""
