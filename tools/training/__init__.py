"""Renders training pictures and trains the networks in vision/models. See docs/training.md."""
