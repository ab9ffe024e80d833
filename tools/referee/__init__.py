"""Playing simulated games to the referee, and scoring what it makes of them."""
