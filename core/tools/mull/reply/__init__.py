"""Everything that the player is told: the reason for a verdict, the notes under it, the two reports and the chart."""
