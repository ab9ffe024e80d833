"""A rendered table and its player, for the demo and the tests. It hands on pixels only."""
