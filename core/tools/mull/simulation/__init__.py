"""This package values hands by playing the first turns of shuffled games with real cards, from a fixed seed.

`play` plays one game. The modules here decide which games to play, and turn their outcomes into estimates.
"""
