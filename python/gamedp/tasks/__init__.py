"""A module for each task. Its `run` turns the input into the output."""
