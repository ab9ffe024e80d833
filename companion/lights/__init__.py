"""The LED strip: what it shows, and the serial link to it."""
