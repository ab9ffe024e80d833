"""An Uno with a strip on D6, emulated by simavr behind a pseudo-terminal."""
