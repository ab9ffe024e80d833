"""Finding dice, and reading their values and colours."""
