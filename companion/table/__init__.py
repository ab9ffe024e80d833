"""The game on the table: wires the camera, the referee, the store and the lights together."""
