"""How well each hypothesis fits what is seen."""
