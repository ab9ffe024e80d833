"""Draws the pictures that the networks are trained on."""
