"""Benchmarks of single steps in reading a picture."""
