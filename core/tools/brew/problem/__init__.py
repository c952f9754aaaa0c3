"""What a request asks for: its commanders, theme, budget and starting deck, and the defaults that fill the gaps."""
