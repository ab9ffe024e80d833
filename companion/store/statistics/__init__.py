"""The player's record over many games: totals, rule habits, and results entered by hand."""
