"""Making the app agree with the table, in each of the ways that docs/rulings.md describes."""
