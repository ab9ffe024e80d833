"""The steps of a round. Each yields its effects, and the engine applies them."""
