"""Figures that come from playing the first turns of many shuffled games with real cards, from a fixed seed."""
