"""The strip's firmware. A package, so that the built HEX ships in the wheel."""
