"""This package reads what a card does in the first turns from its rules text, as plain data for `simulation`.

To teach it a new wording, add a pattern to `phrases` (what a spell or ability does), `triggers` (when it does it),
`abilities` (keywords, costs and static abilities) or `mana_abilities`. A new kind of effect also needs a class in
`effect_types` and a function in `simulation.play.resolve`.
"""
