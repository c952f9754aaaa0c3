"""The parts that the replies about grids share: phone-sized tables, the heat map and the buttons."""
