"""This package words all that the player is told: a verdict's reason, the notes, the two reports and the chart."""
