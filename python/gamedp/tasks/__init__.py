"""A module for each task. `solve` works on values, and `run` turns the input into the output."""
